"""A leaderboard's four files."""

import contextlib
import json
from pathlib import Path

from colony.bench.leaderboard.document import document
from colony.bench.leaderboard.result import Leaderboard
from colony.bench.leaderboard.sheets import runs_csv, standings_csv
from colony.errors import BadInput
from node_bridge.process.held_files import rename


def write_leaderboard(board: Leaderboard, folder: Path) -> list[Path]:
    """Each replaces the one before it whole, or not at all."""
    texts = {
        folder / "leaderboard.html": document(board),
        folder / "leaderboard.json": json.dumps(board.model_dump(), indent=1) + "\n",
        folder / "leaderboard.csv": standings_csv(board),
        folder / "runs.csv": runs_csv(board),
    }
    for path, text in texts.items():
        draft = path.with_name(f".{path.name}.tmp")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(text.encode())
            rename(draft, path)
        except OSError as error:
            with contextlib.suppress(OSError):
                draft.unlink()
            raise BadInput(f"Cannot write {path}: {error.strerror}.") from None
    return list(texts)
