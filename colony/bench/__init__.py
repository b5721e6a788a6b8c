"""`colony bench`: many runs from one plan, under one cost cap. docs/bench.md has the rules; start at `bench.py`."""
