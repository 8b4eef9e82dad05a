"""A small drawing kit over pyglet: a canvas, buttons and a text field."""
