"""The authoritative server: a core with no I/O runs every match, and thin layers join it to the world."""
