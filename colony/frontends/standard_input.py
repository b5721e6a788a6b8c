"""Lines that are typed or piped in: UTF-8, or what a byte-order mark says."""

import contextlib
import re
from collections.abc import Iterator

import webencodings

from colony.errors import BadInput

LONGEST_LINE = 16384
_STDIN = 0


def input_lines() -> Iterator[str]:
    """Blocks. A line that is too long is cut just past the limit. Each must pass `check_line`."""
    decoder, begun = webencodings.IncrementalDecoder(webencodings.UTF8, "replace"), ""
    # Not `sys.stdin`: a thread that holds its lock at exit aborts the interpreter.
    # Nor `os.read`, which gives what is typed at a Windows console in its code page.
    with contextlib.suppress(OSError), open(_STDIN, "rb", buffering=0, closefd=False) as raw:
        while chunk := raw.read(65536):
            *whole, begun = re.split("[\r\n]", begun + decoder.decode(chunk))
            yield from whole
            begun = begun[: LONGEST_LINE + 1]
    yield begun + decoder.decode(b"", final=True)


def check_line(line: str) -> None:
    if len(line) > LONGEST_LINE:
        raise BadInput(f"A line has at most {LONGEST_LINE} characters.")
    if "\N{REPLACEMENT CHARACTER}" in line or "\0" in line:
        raise BadInput("This line is not UTF-8, and no byte-order mark says what it is. Send it as UTF-8.")
