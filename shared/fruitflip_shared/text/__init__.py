"""Every sentence that a player or a host reads, and the cleaning of other people's text."""
