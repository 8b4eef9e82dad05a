"""Tests of the client's network edge."""
