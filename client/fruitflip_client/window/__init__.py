"""Everything that needs pyglet. Nothing that draws is imported until `opening` has found a display."""
