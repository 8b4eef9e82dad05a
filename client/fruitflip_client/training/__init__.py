"""Learning and getting better: lessons, reviews, ghosts and the ladder of bots. There is no I/O here."""
