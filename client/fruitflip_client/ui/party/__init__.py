"""A party between its matches, drawn large enough for a projector."""
