"""Several servers, called nodes, that share one PostgreSQL. A single server never imports this package."""
