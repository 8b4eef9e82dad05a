"""The screen of a live match, its lesson and its result."""
