"""Decks of pictures and lists."""
