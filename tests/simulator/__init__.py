"""The real core, real sessions and bots, over a seeded fake network, faster than real time."""
