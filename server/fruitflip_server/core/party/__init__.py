"""A party, which is a small tournament: members, pairing, standings, the host's commands and the report."""
