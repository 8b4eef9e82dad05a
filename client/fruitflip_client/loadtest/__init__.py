"""The load test: thousands of players in one process, each far cheaper than a real session."""
