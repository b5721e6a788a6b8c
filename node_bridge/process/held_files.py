"""Renaming and deleting a file that another program has open for a moment.

Windows refuses both while a virus scanner or one of our own readers holds the file, or any file in a folder. On other
systems a refusal is for good.
"""

import sys
from pathlib import Path

from tenacity import Retrying, retry_if_exception, stop_after_delay, wait_exponential

_FILE_SECONDS, _FOLDER_SECONDS = 1, 30
_MAY_BE_HELD = sys.platform == "win32"


def rename(source: Path, target: Path) -> None:
    """Replaces a file that is at `target`, in one step."""
    _patiently(_FOLDER_SECONDS if source.is_dir() else _FILE_SECONDS)(source.replace, target)


def delete(file: Path) -> None:
    """It need not be there."""
    _patiently(_FILE_SECONDS)(file.unlink, missing_ok=True)


def _patiently(seconds: float) -> Retrying:
    return Retrying(
        retry=retry_if_exception(lambda error: isinstance(error, PermissionError) and _MAY_BE_HELD),
        wait=wait_exponential(multiplier=0.01, max=0.25),
        stop=stop_after_delay(seconds),
        reraise=True,
    )
