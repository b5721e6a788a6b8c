"""Reads the TOML files that users write, as they save them, with errors that name the line."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any, TypeVar, get_args

import webencodings
from pydantic import BaseModel, ConfigDict, ValidationError
from rapidfuzz import fuzz, process

from primitives.base.errors import BadInput, refuse_newer
from primitives.base.words import clipped, printable, quoted

M = TypeVar("M", bound=BaseModel)

_LARGEST = 1_000_000
# Strings and comments. One that is never closed runs to its line's end or the file's, so no search starts twice.
_FREE_TEXT = re.compile(
    r'"""(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|"(?:\\.|[^"\\\n])*"?' r"|'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?|#[^\n]*", re.DOTALL
)
# tomllib takes quadratic time over a dotted key, and Python cannot print a number of thousands of digits.
_EXCESSES = {
    "a key has more than 16 parts": re.compile(r"(?:\.[\w \t-]*+){16}"),
    "a number has more than 19 digits": re.compile(r"(?<![\w.])\d(?:_?[0-9a-fA-Fox]){19}"),
}


class Table(BaseModel):
    """A table in such a file. A misspelt key is an error, never ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError, which names the line."""
    syntax = _FREE_TEXT.sub(lambda found: "s" + "\n" * found[0].count("\n"), text)
    for excess, pattern in _EXCESSES.items():
        if found := pattern.search(syntax):
            line = syntax.count("\n", 0, found.start()) + 1
            raise ValueError(f"{excess} (at line {line})")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("its lists or tables are nested too deeply") from None


def read_toml(path: Path, model: type[M]) -> M:
    """The default of the model's `version` is the latest that it reads."""
    text = read_text(path)
    try:
        table = parse_toml(text)
    except ValueError as broken:
        raise BadInput(
            f"{path} is not valid TOML: {clipped(printable(str(broken)), 300)}.{_culprit(text, broken)}"
        ) from None
    refuse_newer(path, table.get("version"), model.model_fields["version"].default)
    try:
        return model.model_validate(table)
    except ValidationError as invalid:
        # A misspelt key also leaves the right one missing; the misspelling is the cause.
        error = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
        place = [part for part in error["loc"] if isinstance(part, int) or not re.search(r"[\[\]]", part)]
        line = _line_of(text, place[:-1] if error["type"] == "missing" else place)
        raise BadInput(f"{path}{f', line {line}' if line else ''}: {_problem(model, place, error)}") from None


def read_text(path: Path, largest: int = _LARGEST) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(largest + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    except ValueError:
        raise BadInput(f"{quoted(str(path))} is not a name that a file can have here.") from None
    if len(raw) > largest:
        raise BadInput(f"{path} is larger than {largest // 1_000_000} MB.")
    try:
        text, _ = webencodings.decode(raw, webencodings.UTF8, errors="strict")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInput(
            f"{path}, line {line}: byte 0x{error.object[error.start]:02X} is not {error.encoding.upper()}. "
            "The file may be in a Windows code page. Save it as UTF-8."
        ) from None
    if "\0" in text:
        raise BadInput(f"{path} has zero bytes in it, as UTF-16 without a byte-order mark has. Save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", text)


def _culprit(text: str, broken: ValueError) -> str:
    """Pasted text brings characters that look right and are not, such as no-break spaces and curly quotes."""
    if (where := re.search(r"line (\d+), column (\d+)\)$", str(broken))) is None:
        return ""
    line, column = text.split("\n")[int(where[1]) - 1], int(where[2])
    if line.startswith("```"):
        return " Delete the lines of backticks, which are Markdown's."
    letter = line[column - 1 : column]
    if letter.isascii():
        return ""  # The line is not quoted, since it may hold a key.
    return f" The character there is {unicodedata.name(letter, ascii(letter))}. Type a plain one."


def _problem(model: type[BaseModel], place: list[int | str], error: Any) -> str:
    where = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in place).lstrip(".")
    if error["type"] == "extra_forbidden":
        nearest = process.extractOne(str(place[-1]), _keys_at(model, place[:-1]), scorer=fuzz.ratio)
        return f"unknown key {quoted(where)}.{f' The nearest known key is {nearest[0]!r}.' if nearest else ''}"
    if error["type"] == "missing" and isinstance(place[-1], str):
        return f"{printable(where)} is missing."
    message = printable(error["msg"].removeprefix("Value error, ")).rstrip(".")
    if error["type"] == "literal_error" and isinstance(error["input"], str):
        message += f", not the text {quoted(error['input'])}"
    return f"{clipped(printable(where), 200)}: {message}." if where else f"{message}."


def _keys_at(model: type[BaseModel], place: list[int | str]) -> list[str]:
    for part in place:
        if field := model.model_fields.get(str(part)):
            model = _model_in(field.annotation) or model
    return list(model.model_fields)


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)


def _line_of(text: str, place: list[int | str]) -> int | None:
    """Follows a path of keys and table numbers down the text, for as far as it can be seen."""
    position = None
    for index, part in enumerate(place):
        if isinstance(part, int):
            continue
        key, following = re.escape(part[:200]), place[index + 1 : index + 2]
        headers = [m.start() for m in re.finditer(rf"^[ \t]*\[\[[\w. ]*\b{key} *\]\]", text, re.MULTILINE)]
        if following and isinstance(following[0], int) and following[0] < len(headers):
            position = headers[following[0]]
        elif match := re.compile(rf"^[^#\n]*?(?<![\w-])[\"']?{key}[\"']?\s*[=.\]]", re.MULTILINE).search(
            text, position or 0
        ):
            position = match.start()
    return None if position is None else text.count("\n", 0, position) + 1
