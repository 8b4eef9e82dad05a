"""The network side of the server: listening, TLS, WebSockets, and passing their events to the core."""
