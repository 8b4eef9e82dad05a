"""The window's language: which can be drawn, which the system asks for, and English for the terminal."""
