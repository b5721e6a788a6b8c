"""Claims against facts: what was promised, owned and said, beside what the server confirmed."""
