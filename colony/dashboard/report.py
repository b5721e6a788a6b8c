"""The page, with its styles, its scripts and a run's digest, as one file."""

import base64
import hashlib
import os
import re
import secrets
from pathlib import Path

from colony.dashboard.digest import digest, script_json
from colony.dashboard.guard import POLICY
from colony.dashboard.models import Report
from colony.dashboard.replay import Replay
from colony.dashboard.routes import STATIC
from colony.errors import BadInput
from node_bridge.process.held_files import rename

_OPENING = "<!doctype html>\n<!-- A report by colony-bridge. -->\n"
_STYLESHEET = re.compile(r'[ \t]*<link rel="stylesheet" href="([^"]+)" ?/?>\n?')
_SCRIPT = re.compile(r'[ \t]*<script type="module" src="([^"]+)"></script>\n?')
_IMPORT = re.compile(r"""^import\s[^;'"]*['"]\./([^'"]+)['"];?\n""", re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def write_report(run: Path, file: Path) -> int:
    """Gives its size in bytes. It is written whole or not at all, and replaces only an earlier report."""
    try:
        target = Path(os.path.realpath(file))
        if target.exists() and not _is_report(target):
            raise BadInput(f"{file} exists, and is not a report. Remove it, or choose another file with --out.")
        draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
        out = draft.open("xb")
        try:
            with out:
                replay = Replay(run)
                replay.catch_up()
                if replay.index.last_seq < 0:
                    raise BadInput(f"{run} has no events.")
                size = out.write(page_with(digest(replay)).encode())
            rename(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot write {file}: {error.strerror}. Choose another file with --out.") from None
    return size


def _is_report(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as old:
        return old.read(len(_OPENING)) in (_OPENING.encode(), b"")


def page_with(report: Report) -> str:
    page = _text(STATIC / "index.html")
    style = "\n".join(_text(STATIC / name) for name in _STYLESHEET.findall(page))
    modules: dict[Path, str] = {}
    for name in _SCRIPT.findall(page):
        _gather(STATIC / name, modules)
    script = "\n".join(modules.values())
    policy = f"{POLICY}; script-src {_hash(script)}; style-src {_hash(style)}"
    page = _SCRIPT.sub("", _STYLESHEET.sub("", page))
    head, body = page[page.index("<html") :].split("</head>")
    body, end = body.split("</body>")
    return (
        f'{_OPENING}{head}<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f"<style>{style}</style>\n</head>{body}"
        f'<script type="application/json" id="report">{script_json(report)}</script>\n'
        f'<script type="module">{script}</script>\n</body>{end}'
    )


def _gather(module: Path, modules: dict[Path, str]) -> None:
    """Each after those that it imports. They can share one scope, since no two declare the same name."""
    if module not in modules:
        source = _text(module)
        for name in _IMPORT.findall(source):
            _gather(module.parent / name, modules)
        modules[module] = _EXPORT.sub("", _IMPORT.sub("", source))


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
