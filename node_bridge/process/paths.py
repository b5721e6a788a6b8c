"""Files' names on their way to Node."""

import os
from pathlib import Path

from node_bridge.errors import SetupError


def path_for_node(path: Path) -> str:
    """Node takes every file's name for UTF-8, whatever the locale."""
    try:
        return os.fsencode(path.absolute()).decode()
    except UnicodeError:
        raise SetupError(f"Node cannot open {path}, because that name is not UTF-8. Choose another.") from None
