"""Block states, and how a player comes to place each."""
