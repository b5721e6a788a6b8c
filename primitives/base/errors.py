"""Bad input, which the readers of users' files raise."""


class BadInput(Exception):
    """Bad input or set-up. The command prints its message and exits with status 2."""


def refuse_newer(source: object, version: object, latest: int) -> None:
    """Comes before any other check of a stored file, since a newer one may differ in any way."""
    if isinstance(version, int) and version > latest:
        raise BadInput(f"{source} has format {version}, which needs a newer colony-bridge. This one reads {latest}.")
