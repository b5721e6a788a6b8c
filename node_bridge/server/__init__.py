"""The embedded server, as Python starts and questions it."""
