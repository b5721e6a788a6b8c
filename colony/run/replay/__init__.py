"""Plays a run again from the decisions in its ledger, with no mind."""
