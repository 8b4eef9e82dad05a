"""The rules: a match is a function of its settings, its seed and its inputs, with no clock and no I/O."""
