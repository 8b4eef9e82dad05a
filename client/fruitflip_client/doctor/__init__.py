"""`fruitflip doctor`: checks of this computer, and of the way to a server."""
