"""Bots. They get the same snapshots as a player, and make the same clicks."""
