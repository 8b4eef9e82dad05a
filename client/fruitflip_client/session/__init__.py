"""What the client knows and decides, with no clock, socket or window. The time is always handed in."""
