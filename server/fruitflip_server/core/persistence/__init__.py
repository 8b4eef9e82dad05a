"""Results and crash recovery: what the core asks of the store. Play does not depend on this layer."""
