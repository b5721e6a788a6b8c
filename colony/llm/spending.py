"""What has been spent on models, and the file that keeps it across kills and restarts."""

import contextlib
import datetime
import os
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, Field, ValidationError

from colony.errors import BadInput

NAME = "spending.jsonl"
_PATIENCE = 10


class Spending(BaseModel):
    """What has been used up. `tokens` are by resident and day."""

    tokens: dict[str, dict[int, int]] = {}
    cost_usd: float = 0

    def tokens_of(self, account: tuple[str, int]) -> int:
        return self.tokens.get(account[0], {}).get(account[1], 0)

    def add(self, account: tuple[str, int], tokens: int, cost: float) -> None:
        self.tokens.setdefault(account[0], {})[account[1]] = self.tokens_of(account) + tokens
        self.cost_usd += cost


class SpendingLine(BaseModel):
    """A line of the file. One adds a request's reservation before it is sent, and a later one corrects it to the bill.

    So the lines add up to at least what was billed, at whatever moment the process dies.
    """

    name: str
    date: datetime.date
    tokens: int
    cost_usd: float = Field(allow_inf_nan=False)


class SpendingFile:
    """Several processes may share one, if each reads and writes only while it has it `locked`."""

    def __init__(self, path: Path) -> None:
        self.path, self._read = path, 0

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path.with_suffix(".lock"), timeout=_PATIENCE):
            yield

    def news(self) -> list[SpendingLine]:
        """The lines that were not read or written here before. A torn last one belongs to no request that was sent."""
        try:
            with self.path.open("rb") as file:
                file.seek(self._read)
                lines = [line for line in file if line.endswith(b"\n")]
            changes = [SpendingLine.model_validate_json(line) for line in lines if line.strip()]
        except FileNotFoundError:
            self._read = 0
            return []
        except ValidationError:
            raise BadInput(f"{self.path} is damaged, so what was spent is not known. Mend or delete it.") from None
        self._read += sum(map(len, lines))
        return changes

    def add(self, change: SpendingLine) -> None:
        """Only straight after `news`, since it writes over a torn last line."""
        line = change.model_dump_json().encode() + b"\n"
        with self.path.open("ab") as file:
            file.truncate(min(self._read, file.tell()))
            file.write(line)
            file.flush()
            if change.cost_usd > 0:
                os.fsync(file.fileno())
            self._read = os.fstat(file.fileno()).st_size
