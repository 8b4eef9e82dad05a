"""What every screen is built on, and the parts that several screens share."""
