"""Screens, on a recording canvas and a simulated server."""
