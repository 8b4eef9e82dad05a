"""Tests that keep the tutorial true."""
