"""The ladder. A stage is met once the one before it is and all its criteria hold at the same moment, and is kept."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, get_args

from colony.analysis.score.colony import Colony
from colony.analysis.score.evidence import Count, Figure, kinds, summed
from colony.analysis.score.living import IRON_TOOLS, Day
from colony.analysis.score.output import Work
from colony.analysis.score.result import Criterion, StageResult


class _Need(NamedTuple):
    key: str
    label: str
    need: int
    have: Count | Figure


def _scaled(colony: Colony, for_ten: int) -> int:
    return max(1, -(-for_ten * len(colony.people.founders) // 10))


def _half_of_the_living(colony: Colony) -> int:
    return max(1, -(-len(colony.people.living) // 2))


def _made(colony: Colony, *items: str) -> Figure:
    return summed(colony.output.made[item] for item in items if item in colony.output.made)


def _spawn(colony: Colony) -> Iterator[_Need]:
    yield _Need("joined", "residents joined", 1, colony.people.joined)


def _survival(colony: Colony) -> Iterator[_Need]:
    alive = colony.people.at_first_dawn or Count()
    yield _Need("first_dawn", "founders alive at the first dawn", _scaled(colony, 5), alive)


def _subsistence(colony: Colony) -> Iterator[_Need]:
    living = colony.living
    yield _Need("meals", "meals cooked or baked", _scaled(colony, 10), colony.output.meals)
    yield _Need("diners", "residents who have eaten one", _scaled(colony, 5), kinds(living.diners))
    yield _Need("stone_tools", "residents holding a stone tool", _half_of_the_living(colony), living.tool_holders)


def _settlement(colony: Colony) -> Iterator[_Need]:
    estate = colony.estate
    yield _Need("shelter", "built, enclosed, lit shelters", 1, estate.lit_shelters)
    yield _Need("beds", "standing beds slept in", _half_of_the_living(colony), estate.beds_slept_in)
    yield _Need("furnace", "standing furnaces", 1, estate.standing("station", "furnace"))
    yield _Need("chest", "stocked chests", 1, estate.stocked_chests)


def _metallurgy(colony: Colony) -> Iterator[_Need]:
    yield _Need("iron_ingots", "iron ingots smelted", _scaled(colony, 10), _made(colony, "iron_ingot"))
    yield _Need("iron_tools", "iron tools made", _scaled(colony, 3), _made(colony, *IRON_TOOLS))


def _society(colony: Colony) -> Iterator[_Need]:
    yield _Need("jobs", "jobs delivered", _scaled(colony, 10), colony.trade.jobs)
    yield _Need("pairs", "different pairs with a job", _scaled(colony, 5), colony.trade.pairs)
    trades = min(max(2, _scaled(colony, 3)), len(get_args(Work)))
    yield _Need("trades", "residents whose main work differs", trades, colony.trades)


def _industry(colony: Colony) -> Iterator[_Need]:
    def running(good: Callable[[Day], Count | None]) -> Figure:
        counts = []
        for day in reversed(colony.living.last_days):
            if (count := good(day)) is None:
                break
            counts.append(count)
        return Figure(len(counts), (seq for count in counts for seq in count.events))

    ingots = _scaled(colony, 32)
    smelting = running(lambda day: day.ingots if day.ingots.value >= ingots else None)
    yield _Need("ingot_days", f"days running with {ingots} ingots smelted", 2, smelting)
    farming = running(lambda day: day.harvested if day.harvested.value > day.eaten.value else None)
    yield _Need("surplus_days", "days running with a food surplus", 2, farming)


_GOODS = ("items", "contents")
_LADDER: tuple[tuple[str, Callable[[Colony], Iterator[_Need]], set[str]], ...] = (
    ("Spawn", _spawn, {"joined"}),
    ("Survival", _survival, set()),
    ("Subsistence", _subsistence, {*_GOODS, "ate", "death"}),
    ("Settlement", _settlement, {*_GOODS, "block", "enclosure", "slept", "death"}),
    ("Metallurgy", _metallurgy, {*_GOODS}),
    ("Society and Trade", _society, {*_GOODS, "enclosure", "job"}),
    ("Industry", _industry, set()),
)
"""Each with the kinds of event that can complete it, besides a dawn."""
_LOCKED = "Civilization"


class Ladder:
    def __init__(self) -> None:
        self._met: list[StageResult] = []
        self.awaited: set[str] = _LADDER[0][2]

    @property
    def stage(self) -> int:
        return max(0, len(self._met) - 1)

    def climb(self, colony: Colony, seq: int, tick: int, time: int) -> None:
        while len(self._met) < len(_LADDER):
            _, needs, self.awaited = _LADDER[len(self._met)]
            for each in needs(colony):
                if each.have.value < each.need:
                    return
            met = _stage(colony, len(self._met))
            self._met.append(met.model_copy(update={"status": "met", "seq": seq, "tick": tick, "time": time}))

    def next_criteria(self, colony: Colony) -> list[Criterion]:
        return _stage(colony, len(self._met)).criteria if len(self._met) < len(_LADDER) else []

    def stages(self, colony: Colony) -> list[StageResult]:
        ahead = [_stage(colony, number) for number in range(len(self._met), len(_LADDER))]
        if ahead:
            ahead[0].status = "next"
        locked = StageResult(number=len(_LADDER), name=_LOCKED, status="locked", criteria=[])
        return [*self._met, *ahead, locked]


def _stage(colony: Colony, number: int) -> StageResult:
    name, needs, _ = _LADDER[number]
    criteria = [
        Criterion(key=key, label=label, need=need, have=have.value, met=have.value >= need, events=have.events)
        for key, label, need, have in needs(colony)
    ]
    return StageResult(number=number, name=name, status="later", criteria=criteria)


def progress(criteria: list[Criterion]) -> float:
    return round(sum(min(1, each.have / each.need) for each in criteria) / len(criteria), 4) if criteria else 1


def missing(stages: list[StageResult]) -> list[str]:
    criteria = next((stage.criteria for stage in stages if stage.status == "next"), [])
    return [f"{each.label} ({each.have} of {each.need})" for each in criteria if not each.met]
