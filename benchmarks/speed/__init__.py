"""The engine's speed, beside plain Mineflayer where that can do the same work. docs/results.md has the figures.

A measure is a module of this package with a function `measure`, plain or async, that returns a list of `Row`. Its
keyword parameters are the settings that the command line may change, and their defaults are the published method.
"""
