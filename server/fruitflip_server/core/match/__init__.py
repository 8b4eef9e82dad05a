"""One live match: running its ticks, and judging each click fairly whatever its player's ping."""
