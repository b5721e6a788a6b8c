"""The times of day that matter, in ticks since dawn."""

DUSK = 12000
NIGHT = range(12542, 23460)
"""When a bed can be used in clear weather."""
