"""Widgets: buttons, rows of options, sheets, paging, a graph and a text field."""
