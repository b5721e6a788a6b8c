"""The parts of `benchmarks.companion_hour`: the base, its owner, and the check of what the companion says."""
