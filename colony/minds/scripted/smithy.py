"""Miners put their ore into the chests, whoever has time smelts it, and everybody makes their gear of the ingots.

An ingot takes 10 s in a furnace and about 30 s in the mine, so a miner who does not smelt digs a third more.
"""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import field, goods, roles
from colony.minds.scripted.knowledge import building, do, fetch_wood, from_home, go_home, has_chest, holding, planks
from colony.minds.view import View

ARMOUR = {"iron_chestplate": 8, "iron_helmet": 5, "iron_leggings": 7, "iron_boots": 4}
_TOOLS = {"miner": {"iron_pickaxe": 3, "iron_sword": 2}, "hunter": {"iron_sword": 2, "shears": 2}}
_GEAR = {"shield": 1, "iron_sword": 2, "iron_chestplate": 8}
"""Everybody's. Miners and hunters, who meet more monsters, wear a whole suit."""
_SHIELD_PLANKS = 10
_BATCH, _SECONDS_EACH = 12, 10
_BACKLOG_EACH = 6
_FOR_THE_BUCKET = 3
_FURNACES = 2
_METALLURGY = 4


def tools_lacking(view: View) -> dict[str, int]:
    """For one's work, with the ingots that each takes."""
    mine = roles.of(view)
    tools = {tool: ingots for role, each in _TOOLS.items() if role in mine for tool, ingots in each.items()}
    return {tool: ingots for tool, ingots in tools.items() if tool not in view.inventory}


def lacking(view: View) -> dict[str, int]:
    """Archers kill those without a shield, so it comes before all but the colony's first tools, and before a bucket."""
    wanted = _GEAR | (ARMOUR if roles.of(view) & _TOOLS.keys() else {})
    gear = {item: ingots for item, ingots in wanted.items() if item not in (*view.inventory, *view.worn)}
    wooded = planks(view) >= _SHIELD_PLANKS or not (view.cover or view.night)
    first = {"shield": 1} if "shield" in gear and wooded and not _before_metallurgy(view) else {}
    return first if field.wants_bucket(view) else first | tools_lacking(view) | gear


def forge(view: View, *, indoors: bool) -> Iterator[Decision]:
    for piece in ARMOUR:
        if piece in view.inventory and piece not in view.worn:
            yield do("equip", "armour", item=piece)
    wanted = list(lacking(view).items())
    if view.night and _before_metallurgy(view):
        wanted = [(tool, ingots) for tool, ingots in wanted if tool.startswith("iron_") and tool not in ARMOUR]
        wanted = [(tool, ingots) for tool, ingots in wanted if ingots <= holding(view, ["iron_ingot"])]
    for item, ingots in wanted[:1]:
        if holding(view, ["iron_ingot"]) >= ingots:
            wood = _SHIELD_PLANKS if item == "shield" else 6 * (item not in ARMOUR)
            if planks(view) < wood and not indoors:
                yield from fetch_wood(view, 3, "wood for handles")
            if item != "shield" or planks(view) >= wood:
                yield do("craft", "iron gear", item=item)


def _before_metallurgy(view: View) -> bool:
    return view.aim is not None and view.aim.stage < _METALLURGY


def smelt_before_bed(view: View) -> Iterator[Decision]:
    """The colony's first iron. With the house's furnaces busy, `smelt` would set up another out of doors."""
    house, raw = building(view, "house"), holding(view, ["raw_iron"])
    busy = sum((each.doing or "").startswith("smelt") for each in view.neighbours)
    if (
        raw
        and house
        and tools_lacking(view)
        and _before_metallurgy(view)
        and busy + house.lacking.get("furnace", 0) < _FURNACES
    ):
        yield do("smelt", "iron for tools", item="raw_iron", count=min(raw, sum(tools_lacking(view).values())))


def _in_store(view: View, item: str) -> int:
    return view.stock.get(item, 0) - _FOR_THE_BUCKET * field.is_thirsty(view)


def draw_ingots(view: View) -> Iterator[Decision]:
    for ingots in list(lacking(view).values())[:1]:
        if (
            0 < (short := ingots - holding(view, ["iron_ingot"])) <= _in_store(view, "iron_ingot")
            and from_home(view) <= 12
        ):
            yield do("take", "iron for my gear", item="iron_ingot", count=short)


def is_behind(view: View) -> bool:
    """Whether the chests hold more ore than those who stay at home can smelt in a day."""
    return view.stock.get("raw_iron", 0) > _BACKLOG_EACH * len(roles.adults(view))


def hand_in(view: View) -> Iterator[Decision]:
    """A miner's ore, unless it is for the miner's own tools, or on order for the morning."""
    ordered = view.night and any(job.item == "raw_iron" for job in view.jobs)
    raw = max(0, holding(view, ["raw_iron"]) - goods.ORE_ORDER * ordered)
    helping = not view.night and (is_behind(view) or _just_took_ore(view))
    if raw and "miner" in roles.of(view) and has_chest(view) and not (tools_lacking(view) or helping):
        yield from go_home(view, "to hand the ore in", 12)
        yield do("store", "ore for whoever has time to smelt", item="raw_iron", count=raw)


def _just_took_ore(view: View) -> bool:
    return any(deed.call.tool == "take" and deed.call.args.get("item") == "raw_iron" for deed in view.recent[-4:])


def smelt(view: View) -> Iterator[Decision]:
    """The ore that one carries."""
    raw = holding(view, ["raw_iron"])
    if not view.night:
        if 1.5 * planks(view) + 8 * holding(view, ["coal", "charcoal"]) < raw:
            yield from fetch_wood(view, 6, "fuel for smelting")
        yield from go_home(view, "to smelt the iron", 14)
    yield do("smelt", "iron", item="raw_iron")


def take_a_turn(view: View) -> Iterator[Decision]:
    """At the furnaces, with ore from the chests."""
    count = min(_BATCH, _in_store(view, "raw_iron"), view.seconds_to_dusk // _SECONDS_EACH - 1)
    if count > 0 and not holding(view, ["raw_iron"]):
        yield from go_home(view, "there is ore to smelt", 12)
        yield do("take", "ore to smelt", item="raw_iron", count=count)
