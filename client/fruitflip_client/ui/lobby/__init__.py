"""The screens on a server before a match: the lobby and the waiting room."""
