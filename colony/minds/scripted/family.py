"""Have children once the colony is on its feet, or age presses. Look after them, and hand on what is worth having.

Nobody plans the couples: of the adults who meet at home, the youngest asks the next youngest, and nobody says no. So
the colony-born come first as soon as they are grown.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from colony.minds.life import Life
from colony.minds.mind import Decision
from colony.minds.scripted import roles
from colony.minds.scripted.knowledge import (
    adults,
    building,
    do,
    fetch_wood,
    from_home,
    go_home,
    holding_any,
    is_ready_food,
    meals,
    planks,
    search,
)
from colony.minds.view import View
from node_bridge.bot.senses import DAY
from primitives.base.words import at

_INDUSTRY = 6
_FIRST_DAYS, _LAST_DAYS = 3, 4
_SECONDS_A_DAY = DAY // 20
_NAMES = (
    *("Kit", "Lou", "Max", "Nia", "Oz", "Pia", "Quin", "Rae", "Sol", "Tam"),
    *("Uma", "Val", "Wyn", "Xia", "Yul", "Zed"),
)
_AT_HOME, _IN_EARSHOT, _INDOORS = 12, 20, 8
_POINTS_A_MEAL = 5
"""At least."""
_FIRST_MEALS = 2
_BEFORE_DUSK, _MORNING = 90, 300
_WOOL = 3
_LAST_SECONDS = 120
_HEIRLOOMS = (
    *("iron_pickaxe", "iron_sword", "iron_axe", "iron_ingot", "raw_iron", "shears", "bucket", "water_bucket"),
    *("stone_pickaxe", "stone_sword", "stone_axe", "coal", "torch"),
    *("wheat_seeds", "written_book", "writable_book", "book", "paper", "sugar_cane", "ink_sac"),
)
_WORTH_PICKING_UP = (*_HEIRLOOMS, "iron_chestplate", "iron_helmet", "iron_leggings", "iron_boots")
_INHERITED = (
    *((None, "_pickaxe", 1), (None, "_sword", 1), (None, "_axe", 1), ("keeper", "shears", 1)),
    *(("farmer", "wheat_seeds", 64), ("waterer", "bucket", 1), ("miner", "torch", 16)),
)
"""By role: the end of an item's name, and how many to take if none is held. Iron sorts before stone."""


def is_time(view: View) -> bool:
    """For children and books, which would only slow a colony that is still climbing."""
    life = view.life
    if life is None or life.lacks == "server" or not _has_roof(view):
        return False
    if life.generation or (view.aim and view.aim.stage >= _INDUSTRY):
        return True
    left = life.seconds_left
    return left is not None and (view.time >= _FIRST_DAYS * DAY or left <= _LAST_DAYS * _SECONDS_A_DAY)


def _has_roof(view: View) -> bool:
    return (house := building(view, "house")) is not None and house.shell_done


def go_in(view: View, reason: str) -> Iterator[Decision]:
    """A walk to a house that has a hole in it ends beside it."""
    return go_home(view, reason, 0 if _has_roof(view) else _AT_HOME)


def _in_danger(view: View) -> bool:
    return any(threat.distance < 16 and not (threat.hidden or threat.calm) for threat in view.threats)


def agree(view: View) -> Iterator[Decision]:
    """Whoever has asked is waiting at home."""
    if view.life and not _in_danger(view) and from_home(view) <= (0 if view.night else 48):
        for proposal in view.life.proposals:
            yield do(proposal.step.tool, f"{proposal.by} asked me", **proposal.step.args)


def propose(view: View) -> Iterator[Decision]:
    life, away = view.life, from_home(view)
    if not (life and is_time(view) and _wants_one(view, life) and life.lacks in (None, "food")):
        return
    if away > (_AT_HOME if view.seconds_to_dusk > _BEFORE_DUSK else 0):
        return
    near = {n.name: n.doing for n in view.neighbours if n.distance is not None and n.distance <= _earshot(view)}
    free = [name for name in life.names if name in life.partners and name in near and near[name] != "sleep"]
    if not free or life.names.index(free[-1]) > life.names.index(view.name) or "start_family" in near.values():
        return
    if (short := -(-life.food // _POINTS_A_MEAL) - meals(view.inventory)) > 0:
        for item, stored in view.stock.items():
            if is_ready_food(item):
                yield do("take", "food for a child", item=item, count=min(stored, short))
    if life.may_start_family:
        yield do("start_family", "the colony must go on", partner=free[-1], name=_new_name(view, life))


def _earshot(view: View) -> int:
    return _INDOORS if view.night else _IN_EARSHOT


def _wants_one(view: View, life: Life) -> bool:
    """Founders leave the last place for a grandchild."""
    return len(view.residents) < life.population - (life.generation == 0)


def _new_name(view: View, life: Life) -> str:
    """A name may also be that of a player who is no resident."""
    refused = (deed.call.args.get("name") for deed in view.recent if deed.code == "bad_arguments")
    taken = {str(name).lower() for name in (*life.names, *refused)}
    names = (f"{stem}{n}" if n > 1 else stem for n in count(1) for stem in _NAMES)
    return next(name for name in names if name.lower() not in taken)


def welcome(view: View) -> Iterator[Decision]:
    """A newborn has nothing and knows nothing."""
    child = next((name for name in view.life.children[-1:] if name in view.life.minors), None) if view.life else None
    since = _since_the_birth(view)
    if child is None or since is None:
        return
    if "say" not in since:
        yield do("say", "what my child needs to know", text=f"Welcome. {directions(view, 3)}", to=child)
    food = Counter({item: n for item, n in view.inventory.items() if is_ready_food(item)})
    if "give" not in since and food.total() > _FIRST_MEALS:
        item, held = food.most_common(1)[0]
        yield do("give", "my child's first meals", to=child, item=item, count=min(held, _FIRST_MEALS))


def _since_the_birth(view: View) -> list[str] | None:
    """The tools that a new parent has called. None once the birth is some calls ago."""
    tools: list[str] = []
    for deed in reversed(view.recent[-4:]):
        if deed.call.tool == "start_family" and deed.status == "done":
            return tools
        tools.append(deed.call.tool)
    return None


def directions(view: View, most: int) -> str:
    """To the nearest building of each kind, and then to the resident's own places."""
    places = {each.blueprint: each.at for each in reversed(view.buildings)}
    places = dict(reversed(places.items())) | {name: cell for name, cell in view.places.items() if name not in places}
    return " ".join(f"The {name[:24]} is at {at(cell)}." for name, cell in list(places.items())[:most])


def make_cradle(view: View) -> Iterator[Decision]:
    """When a bed is all that stands before a birth, whoever has wool makes one, and hunters look for sheep."""
    life, house = view.life, building(view, "house")
    if not (life and house and is_time(view) and life.lacks == "bed" and _wants_one(view, life)):
        return
    if holding_any(view, "_bed"):
        yield from go_in(view, "a bed for a child")
        yield do("place", "a bed for a child", item="bed")
        return
    wool = Counter({item: n for item, n in view.inventory.items() if item.endswith("_wool")})
    if max(wool.values(), default=0) >= _WOOL:
        if planks(view) < 7:
            yield from fetch_wood(view, 2, "planks for a bed")
        yield do("craft", "a bed for a child", item="bed")
    elif "hunter" in roles.of(view):
        for item, stored in view.stock.items():
            if item.endswith("_wool") and stored + wool[item] >= _WOOL and house.distance <= 48:
                yield do("take", "wool for a child's bed", item=item, count=_WOOL - wool[item])
        if any(herd.what.endswith(" sheep") and not herd.what.startswith("sheared") for herd in adults(view)):
            yield do("collect", "wool for a child's bed", item="wool")
        if view.seconds_to_dusk > _MORNING:
            yield from search(view, "looking for sheep")


def bequeath(view: View) -> Iterator[Decision]:
    """What is dropped far from home is lost. A night that is slept through passes at once."""
    left = view.life.seconds_left if view.life else None
    if left is None or not building(view, "house"):
        return
    if left > _LAST_SECONDS + view.seconds_to_dawn + from_home(view) / 3 + view.cover:
        return
    if not view.night:
        yield from go_in(view, "to die at home")
    for item in view.inventory if from_home(view) <= (0 if view.night else _AT_HOME) else ():
        if item in _HEIRLOOMS or item.endswith("_log") or (is_ready_food(item) and view.food > 6):
            yield do("store", "for those who come after", item=item)
    if not view.night:
        yield do("wait", "my work is done", seconds=30)


def inherit(view: View) -> Iterator[Decision]:
    """From what the dead have dropped, and for the colony-born from the chests."""
    if not is_time(view) or view.night or _in_danger(view) or view.free_slots < 2:
        return
    gift = any((each.doing or "").startswith("give") for each in view.neighbours)
    for drop in view.drops if view.deaths and not gift else ():
        wanted = drop.what in _WORTH_PICKING_UP and drop.what not in view.worn
        if wanted and drop.distance <= _AT_HOME and drop.reachable is not False:
            yield do("pick_up", "the dead have no use for it", item=drop.what)
    mine = roles.of(view)
    logs = next((item for item in view.stock if item.endswith("_log")), None)
    if logs and view.learned and not planks(view) and from_home(view) <= 24:
        yield do("take", "wood for handles", item=logs, count=min(4, view.stock[logs]))
    for role, ending, most in _INHERITED if from_home(view) <= 24 else ():
        stored = sorted(item for item in view.stock if item.endswith(ending))
        if stored and role in (None, *mine) and not holding_any(view, ending):
            yield do("take", "handed down", item=stored[0], count=min(most, view.stock[stored[0]]))
