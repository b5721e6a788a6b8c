"""What a verb is, and what it is given while it runs."""
