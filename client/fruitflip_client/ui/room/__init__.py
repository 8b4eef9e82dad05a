"""A room between its matches: who is there, what they will play, and changing that."""
