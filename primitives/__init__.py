"""Intent in, verified outcome out."""
