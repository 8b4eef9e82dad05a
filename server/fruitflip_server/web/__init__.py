"""The server's HTTP routes, which share the game's port."""
