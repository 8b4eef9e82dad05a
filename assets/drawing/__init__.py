"""Draws the game's pictures from curves. Coordinates are pixels from a picture's centre, with y downwards."""
