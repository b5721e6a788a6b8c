"""Bad input, which the readers of users' files raise."""


class BadInput(Exception):
    """Bad input or set-up. The command prints its message and exits with status 2."""
