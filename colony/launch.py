"""The `colony` command's entry. It imports little, so that it can still explain an install that will not import."""

import errno
import importlib.util
import io
import os
import sys
from pathlib import Path
from typing import Any, TextIO


class _Pipe(io.FileIO):
    """Drops what is written once its reader has gone, as `head` does, so that the command still ends properly."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in (errno.EPIPE, errno.EINVAL):  # The second is Windows' word for it.
                raise
            return memoryview(data).nbytes


def _forgiving(stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    # Windows would write to a file or a pipe in its ANSI code page, which we ourselves refuse to read.
    encoding = "utf-8" if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ else None
    # A name that the locale cannot spell is no reason to fail.
    stream.reconfigure(encoding=encoding, errors="backslashreplace")
    if stream.isatty():
        return stream
    pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
    by_line = stream.line_buffering or stream.write_through
    return io.TextIOWrapper(pipe, stream.encoding, stream.errors, line_buffering=by_line)


def shadowed_packages() -> dict[str, str]:
    """Our packages whose plain names lead to somebody else's file, such as a `recipes.py` on the path."""
    ours = Path(__file__).resolve().parent.parent
    origins = {name: importlib.util.find_spec(name) for name in ("recipes", "primitives", "node_bridge")}
    return {
        name: spec.origin
        for name, spec in origins.items()
        if spec and spec.origin and Path(spec.origin).resolve() != ours / name / "__init__.py"
    }


def main() -> None:
    # Python takes the C locale for UTF-8 unless told not to, and then cannot spell an accented argument or file.
    if sys.getfilesystemencoding() == "ascii" and os.environ.get("PYTHONUTF8") != "1":
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | {"PYTHONUTF8": "1"})
    sys.stdout, sys.stderr = _forgiving(sys.stdout), _forgiving(sys.stderr)
    for name, origin in shadowed_packages().items():
        print(
            f"error: {origin} hides colony-bridge's own `{name}` package. Rename it, or take it off PYTHONPATH.",
            file=sys.stderr,
        )
        sys.exit(2)
    try:
        from colony.cli.app import invoke

        sys.exit(invoke(sys.argv[1:]))
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        sys.exit(1)
