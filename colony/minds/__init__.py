"""Whoever decides what a resident does next."""
