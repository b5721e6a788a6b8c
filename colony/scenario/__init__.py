"""The scenario file, and the built-in scenarios."""
