"""The game versions that have data tables.

To add one, list it here, generate its tables and read their `changes.json`. Compare its `protocol.json` in
minecraft-data with the one before, and put what changed in js/bot/net/quirks.js and js/world/net/dialects.js. Name it
in js/world/data/version.js, and run `colony drill --mc-version V`.
"""

from pathlib import Path

PROTOCOLS = {
    "1.21.4": 769,
    "1.21.5": 770,
    "1.21.6": 771,
    "1.21.7": 772,
    "1.21.8": 772,
    "1.21.9": 773,
    "1.21.10": 773,
    "1.21.11": 774,
    "26.1": 775,
}
VERSIONS: tuple[str, ...] = tuple(PROTOCOLS)
# Releases that share a protocol share their items too, and minecraft-data files both under one name.
_FILED_UNDER = {"1.21.7": "1.21.8", "1.21.10": "1.21.9"}


def tables_path(version: str) -> Path:
    """The folder of a version's tables, which the embedded server reads too."""
    if version not in VERSIONS:
        raise ValueError(f"There is no recipe book for {version!r}; supported versions: {', '.join(VERSIONS)}.")
    return Path(__file__).parent / "data" / _FILED_UNDER.get(version, version)
