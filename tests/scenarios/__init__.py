"""Scenarios that hold the connection logic of the window and of the page together."""
