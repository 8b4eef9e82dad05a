"""The messages, their bytes, and the terms that both ends keep to."""
