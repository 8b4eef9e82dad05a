"""Connecting a session to a real server: the network thread, discovery, and explanations of failures."""
