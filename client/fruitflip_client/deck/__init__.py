"""Card faces made from someone's own pictures. A deck is local: it never leaves the computer."""
