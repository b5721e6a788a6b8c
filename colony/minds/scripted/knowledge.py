"""What any player knows, and short questions to ask of a view."""

from collections.abc import Iterable, Iterator

from colony.minds.mind import Decision
from colony.view import Sighting, View

MEAT = {"cow": "beef", "pig": "porkchop", "sheep": "mutton", "chicken": "chicken"}
MEALS = ("cooked_beef", "cooked_porkchop", "cooked_mutton", "cooked_chicken", "bread", "apple")


def do(tool: str, reason: str, **args: object) -> Decision:
    return Decision(tool=tool, args=args, reason=reason)


def holding(view: View, names: Iterable[str]) -> int:
    return sum(view.inventory.get(name, 0) for name in names)


def holding_any(view: View, suffix: str) -> int:
    return sum(count for item, count in view.inventory.items() if item.endswith(suffix))


def planks(view: View) -> int:
    """Counting those still in logs."""
    return holding_any(view, "_planks") + 4 * holding_any(view, "_log")


def nearest(sightings: Iterable[Sighting], suffix: str, within: float) -> Sighting | None:
    return next((each for each in sightings if each.what.endswith(suffix) and each.distance <= within), None)


def adults(view: View) -> list[Sighting]:
    return [herd for herd in view.creatures if not herd.what.startswith("baby")]


def fetch_wood(view: View, logs: int, reason: str) -> Iterator[Decision]:
    if nearest(view.blocks, "_log", 64):
        yield do("collect", reason, item="wood", count=logs)
    yield do("explore", "looking for trees")
