"""Widgets: buttons, rows of options and a text field."""
