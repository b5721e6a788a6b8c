"""What a resident who was born in the colony has learned of it."""

from collections.abc import Iterator

from pydantic import BaseModel, ConfigDict

from primitives.base.words import at, clipped, printable, quoted
from primitives.shared.own_knowledge import Hearsay


class Learned(BaseModel):
    """The view's buildings, stock and places are only those that it has seen. `go_to` also takes a `hearsay`'s name."""

    model_config = ConfigDict(frozen=True)

    blueprints: tuple[str, ...] = ()
    hearsay: tuple[Hearsay, ...] = ()
    books: tuple[str, ...] = ()
    """The titles that it has read."""
    news: tuple[str, ...] = ()

    def lines(self, most: int) -> Iterator[str]:
        blueprints = clipped(", ".join(self.blueprints), 20 + 10 * most) or "none"
        yield f"You know only what you have seen, heard or read. Blueprints: {blueprints}."
        if told := [f"{quoted(each.name, 32)} at {_where(each)}" for each in self.hearsay[-most:]]:
            yield f"Told of, not yet seen: {', '.join(told)}."
        if self.news and most > 2:
            yield f"Lately you {clipped(printable('; '.join(self.news[-(most // 3) :])), 30 * most)}."


def _where(told: Hearsay) -> str:
    return at(told.at) if told.has_height else f"x {told.at[0]}, z {told.at[2]}"
