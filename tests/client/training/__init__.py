"""Tests of reviews, ghosts and the ladder."""
