"""The screens for choosing and typing a deck."""
