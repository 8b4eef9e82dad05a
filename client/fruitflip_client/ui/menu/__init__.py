"""The screens before a server is reached: the menu, choosing a game, joining, and settings."""
