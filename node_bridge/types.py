"""What bots and the embedded server both speak of."""

from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict

Cell = tuple[int, int, int]
Point = tuple[float, float, float]

OVERWORLD = "overworld"
"""A dimension has the game's name for it, without "minecraft:"."""
NETHER = "the_nether"
Location = tuple[str, Cell]
"""A dimension, and a cell in it."""


class Message(BaseModel):
    model_config = ConfigDict(frozen=True)


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"
