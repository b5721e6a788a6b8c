"""A client for OpenAI-compatible endpoints, with its budget and its keys. Start at `gateway.py`."""
