"""The two toys that every mode is made from: a board of cards and a field of fruit."""
