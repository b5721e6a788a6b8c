"""Where a user's file goes when ours needs its name."""

import itertools
from pathlib import Path


def old_name(file: Path) -> Path:
    """The first of NAME.old-1, NAME.old-2 and so on that is free."""
    names = (file.with_name(f"{file.name}.old-{number}") for number in itertools.count(1))
    return next(name for name in names if not name.exists())
