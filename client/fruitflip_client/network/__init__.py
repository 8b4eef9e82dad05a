"""The edge that carries a session to a server: a network thread, discovery, and a server of our own."""
