"""The screens about past matches: history, leaderboards, replays and reviews."""
