"""A room, where the same players play one match after another."""
