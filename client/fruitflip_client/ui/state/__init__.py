"""What the window remembers from one screen to the next."""
