"""`colony bench`: many runs from one plan, under one cost cap. See docs/comparing-models.md; start at `bench.py`."""
