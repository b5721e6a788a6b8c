"""The one error that users are meant to read."""

from primitives.errors import BadInput

__all__ = ["BadInput"]
