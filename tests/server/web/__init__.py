"""Tests of the server's web routes."""
