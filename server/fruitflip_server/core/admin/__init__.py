"""What the person who runs the server can do and see: commands, health and a summary."""
