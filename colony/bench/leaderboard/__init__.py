"""Ranks the runs of `colony bench`, and says how sure the ranks are. docs/comparing-models.md has the method."""
