"""Saving a run as it goes, and taking it up again."""
