"""Finding a match: the lobby's lists, matchmaking, and challenges between players."""
