"""A party is a small tournament. Start with party.py. The standings are computed in standings.py."""
