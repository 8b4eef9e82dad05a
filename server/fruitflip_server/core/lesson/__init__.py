"""Teaching a deck: which pairs are played, the check that follows, and who knows which words."""
