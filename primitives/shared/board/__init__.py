"""The job board: who asked for what, who works on it, and what is pledged for it."""
