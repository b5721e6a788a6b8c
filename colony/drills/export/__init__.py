"""Writes a failure from a ledger as a scene that fails in the same way. Start at `trials.py`."""
