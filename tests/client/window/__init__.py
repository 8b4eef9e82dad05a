"""Tests of the window's special cases, with stand-ins for each system."""
