"""Runs that have their own commands: the Windows build under Wine, and the bundles."""
