"""The character that a companion's model plays."""

from pathlib import Path

from colony.errors import BadInput
from primitives.base.words import printable, quoted

LONGEST = 400
DEFAULT = "Warm, curious and brief, with a little dry humour. Fond of animals and tidy chests. Owns up to mistakes."
_LARGEST_FILE = 16_000


def persona_from(option: str | None) -> str:
    """`option` is the text itself, or `@` and the path of a file that holds it."""
    if option is None:
        return DEFAULT
    text = printable(_read(Path(option[1:])) if option.startswith("@") else option)
    if not 0 < len(text) <= LONGEST:
        raise BadInput(f"--persona takes 1 to {LONGEST} characters, and this has {len(text):,}.")
    return text


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(_LARGEST_FILE + 1)
        if len(raw) > _LARGEST_FILE:
            raise BadInput(f"--persona takes 1 to {LONGEST} characters, and {quoted(str(path))} has far more.")
        return raw.decode("utf-8-sig")
    except OSError as error:
        raise BadInput(f"--persona cannot read {quoted(str(path))}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadInput(f"--persona needs UTF-8 text, and {quoted(str(path))} is not.") from None
