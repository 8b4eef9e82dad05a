"""The client: a session with no I/O, a network thread, and a window. These modules are internal."""
