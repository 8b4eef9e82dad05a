"""The browser client: static files, which the server gives to guests."""
