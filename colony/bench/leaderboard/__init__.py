"""Ranks the runs of `colony bench`, and says how sure the ranks are. docs/leaderboard.md has the method."""
