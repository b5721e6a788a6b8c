"""The record of a run. Every figure that is shown is a fold over it."""
