"""The screens of a server's lobby."""
