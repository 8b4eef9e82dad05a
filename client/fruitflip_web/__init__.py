"""The browser client: static files, which the server serves as they are."""
