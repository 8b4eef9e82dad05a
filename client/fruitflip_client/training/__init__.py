"""Getting better: the review of a match, ghosts, and the ladder of bots. There is no I/O or UI here."""
