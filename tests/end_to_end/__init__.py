"""Real processes, real sockets and real windows."""
