"""Decks: cards made from people's own pictures or words. The server and the client both use this package."""
