"""Hosts' libraries: their uploads, their decks and their parties' reports. No match waits for any of it."""
