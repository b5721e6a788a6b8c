"""Who lives, who decides, and what is recorded and shown."""
