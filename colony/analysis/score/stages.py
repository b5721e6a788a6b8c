"""What each stage needs. Every count scales with the founders alone."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple, get_args

from colony.analysis.score.colony import Colony
from colony.analysis.score.days import THIRDS, Day
from colony.analysis.score.evidence import Count, Figure, kinds, summed
from colony.analysis.score.output import Work

_IRON_TOOLS = ("iron_pickaxe", "iron_axe", "iron_sword")


class Need(NamedTuple):
    """`under_way` is its share of `progress`, where that is more than `have` over `need`."""

    key: str
    label: str
    need: int
    have: Count | Figure
    under_way: float = 0


class Stage(NamedTuple):
    """`awaited` are the kinds of event that can complete it, besides a dawn."""

    name: str
    needs: Callable[[Colony], Iterator[Need]]
    awaited: Collection[str] = ()


def _scaled(colony: Colony, for_ten: int) -> int:
    return -(-for_ten * colony.people.size // 10)


def _made(colony: Colony, *items: str) -> Figure:
    return summed(colony.output.made[item] for item in items if item in colony.output.made)


def _spawn(colony: Colony) -> Iterator[Need]:
    yield Need("joined", "residents joined", 1, colony.people.joined)


def _survival(colony: Colony) -> Iterator[Need]:
    alive = colony.people.at_first_dawn or Count()
    yield Need("first_dawn", "founders alive at the first dawn", _scaled(colony, 5), alive)


def _subsistence(colony: Colony) -> Iterator[Need]:
    living, half = colony.living, _scaled(colony, 5)
    yield Need("meals", "meals cooked or baked", _scaled(colony, 10), colony.output.meals)
    yield Need("diners", "residents with a meal eaten, carried or stored", half, living.provided)
    yield Need("stone_tools", "residents holding a stone tool", half, living.tool_holders)


def _settlement(colony: Colony) -> Iterator[Need]:
    estate = colony.estate
    yield Need("shelter", "built, enclosed, lit shelters", 1, estate.lit_shelters, 0.5 * bool(estate.shelters))
    yield Need("beds", "standing beds slept in", _scaled(colony, 5), estate.beds_slept_in)
    yield Need("furnace", "standing furnaces", 1, estate.standing("station", "furnace"))
    yield Need("chest", "value of food, logs, coal or iron in chests", _scaled(colony, 400), colony.living.reserves)


def _metallurgy(colony: Colony) -> Iterator[Need]:
    need, ingots = _scaled(colony, 10), _made(colony, "iron_ingot")
    under_way = (ingots.value + min(need, colony.output.count("raw_iron"))) / (2 * need)
    yield Need("iron_ingots", "iron ingots smelted", need, ingots, under_way)
    yield Need("iron_tools", "iron pickaxes, axes or swords made", _scaled(colony, 3), _made(colony, *_IRON_TOOLS))


def _society(colony: Colony) -> Iterator[Need]:
    yield Need("jobs", "jobs whose goods were needed and used", _scaled(colony, 10), colony.trade.jobs)
    yield Need("pairs", "different pairs with such a job", _scaled(colony, 5), colony.trade.pairs)
    daily = _scaled(colony, 3)
    best = sorted(colony.trade.by_day.values(), key=lambda jobs: -jobs.value)[:2]
    busy = [jobs for jobs in best if jobs.value >= daily]
    have = Figure(len(busy), (seq for jobs in busy for seq in jobs.events))
    yield Need("job_days", f"days with {daily} such jobs", 2, have, sum(min(1, n.value / daily) for n in best) / 2)
    trades = min(max(2, _scaled(colony, 3)), len(get_args(Work)))
    yield Need("trades", "residents whose main work differs", trades, colony.trades)


def _industry(colony: Colony) -> Iterator[Need]:
    days, ingots = colony.days, _scaled(colony, 32)
    today = days.today
    smelted = [(day.ingots, ingots) for day in (*days.last, today)]
    yield _running("ingot_days", f"days running with {ingots} iron ingots smelted", smelted, 1)
    # Most of today's meals may be still to come.
    expected = max(days.need_so_far(), (days.last[-1] if days.last else Day()).need)
    grown = [*((day.harvested, day.need + 1) for day in days.last), (today.harvested, expected + 1)]
    yield _running("surplus_days", "days running with a farmed food surplus", grown, THIRDS)


def _running(key: str, label: str, days: list[tuple[Count, int]], unit: int) -> Need:
    """`days` are what each had and needed, ending with today, which has yet to count."""
    good: list[Count] = []
    for had, need in reversed(days[:-1]):
        if had.value < need:
            break
        good.append(had)
    shares = [min(1, had.value / need) for had, need in days]
    if len(good) < 2:
        had, need = days[-1]
        label += f"; today {had.value // unit}/{-(-need // unit)}"
    have = Figure(len(good), (seq for had in good for seq in had.events))
    return Need(key, label, 2, have, max(sum(shares[-3:-1]), sum(shares[-2:])) / 2)


def _civilization(colony: Colony) -> Iterator[Need]:
    people, culture, day = colony.people, colony.culture, colony.days.best_for_heirs
    grandchildren = {name: seq for name, seq in people.ever_raised.items() if people.generation(name) > 1}
    yield Need("grandchild", "grandchildren grown up", 1, kinds(grandchildren), 0.5 * bool(people.raised))
    share = day.by_heirs.value / colony.days.heirs_need(day)
    led = Figure(1, day.by_heirs.events) if share >= 1 else Count()
    yield Need("heirs_day", "days when the colony-born made most of the GDP", 1, led, share)
    yield Need("heirloom", "books read by a later generation", 1, kinds(culture.handed_down), 0.5 * bool(culture.read))


_GOODS = ("items", "contents")
STAGES = (
    Stage("Spawn", _spawn, {"joined"}),
    Stage("Survival", _survival),
    Stage("Subsistence", _subsistence, {*_GOODS, "ate"}),
    Stage("Settlement", _settlement, {*_GOODS, "block", "enclosure", "slept"}),
    Stage("Metallurgy", _metallurgy, {*_GOODS}),
    Stage("Society and Trade", _society, {*_GOODS, "enclosure", "job", "hurt"}),
    Stage("Industry", _industry),
    Stage("Civilization", _civilization, {"read"}),
)
