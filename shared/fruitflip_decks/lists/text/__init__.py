"""Turning a text file into a table. Start with reading.py."""
