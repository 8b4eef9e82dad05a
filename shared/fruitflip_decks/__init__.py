"""Decks: cards made from people's own pictures or words. It is internal to the server and the client."""
