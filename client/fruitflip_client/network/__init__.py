"""The edge that carries a session to a server: addresses, a network thread, and a server of our own."""
