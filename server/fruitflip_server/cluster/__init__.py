"""Several servers, or nodes, on one PostgreSQL. Play does not depend on this layer."""
