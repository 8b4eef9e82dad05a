"""Tests of the server's core, on the simulator."""
