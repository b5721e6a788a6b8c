"""Carries calls out, under deadlines and interrupts. Start at `runner.py`."""
