"""Managing a running server, through a port on loopback and a token that only its own user can read."""
