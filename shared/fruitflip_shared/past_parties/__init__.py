"""The parties that a window keeps for each profile. The window writes them, and `admin forget` edits them."""
