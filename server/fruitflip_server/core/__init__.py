"""The server's logic, with no I/O: events go into `server.GameServer`, and effects come out."""
