"""The tests. Their folders mirror the source, beside the simulator and the end-to-end tests."""
