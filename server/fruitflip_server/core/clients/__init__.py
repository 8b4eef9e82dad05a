"""The people who are connected: their connections, their logins, and the limits on what they may ask."""
