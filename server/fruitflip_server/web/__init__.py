"""What the server says over plain HTTP, on the same port."""
