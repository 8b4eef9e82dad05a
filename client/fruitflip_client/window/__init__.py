"""Everything that needs pyglet. Nothing here is imported until `opening` knows that there is a display."""
