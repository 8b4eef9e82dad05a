"""The user interface, with no pyglet in it: state, theme, widgets, screens and views."""
