"""Tests of the server's network code."""
