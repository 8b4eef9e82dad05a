"""The server: a core with no I/O, under thin edges. These modules are internal."""
