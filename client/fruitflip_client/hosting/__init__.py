"""The server that the window starts for its own games."""
