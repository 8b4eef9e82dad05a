"""The screens. One is current at a time, and it gets the pointer and the keys."""
