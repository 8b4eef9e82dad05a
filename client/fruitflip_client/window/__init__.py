"""Everything that needs pyglet. Nothing that draws is imported until `startup` has found a display."""
