"""The game versions that have data tables."""

from pathlib import Path

VERSIONS: tuple[str, ...] = ("1.21.4",)


def tables_path(version: str) -> Path:
    """The folder of JSON tables for a version, which the embedded server reads too."""
    if version not in VERSIONS:
        raise ValueError(f"There is no recipe book for {version!r}; supported versions: {', '.join(VERSIONS)}.")
    return Path(__file__).parent / "data" / version
