"""A colony's run: its roster, set-up, saving, and what its scenario does to it. Start at `run.py`."""
