"""A vanilla or Paper server that colony-bridge fetches, sets up, starts and stops."""
