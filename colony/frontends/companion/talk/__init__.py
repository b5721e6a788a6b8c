"""A companion with a model: conversation, persona, and the check of what it says it did."""
