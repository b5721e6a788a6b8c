"""Which version of the game is played."""

from colony.errors import BadInput
from primitives.base.words import listed, quoted
from recipes import VERSIONS

DEFAULT_VERSION = "1.21.4"


def parse_version(text: str) -> str:
    if text not in VERSIONS:
        raise BadInput(f"colony-bridge plays Minecraft {listed(VERSIONS)}, not {quoted(text)}.")
    return text
