"""What follows from a match or a room, worked out once. The server sends it, and both clients draw it."""
