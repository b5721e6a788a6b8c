"""The one error that users are meant to read."""


class BadInput(Exception):
    """Bad input or set-up. The command prints its message and exits with status 2."""
