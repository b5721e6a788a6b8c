"""The chests at home: what one has too much of goes in, and what another lacks comes out."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import bed, goods, orders, roles, smithy
from colony.minds.scripted.knowledge import building, do, from_home, go_home, has_chest, holding, is_ready_food, meals
from colony.minds.view import View

_OWN_MEALS = 5
_OWN_INGOTS = 3
"""For a new tool, a bucket, an order or a reward."""
_KEPT_BACK = {"food": 3, "log": 2}
_KEPT_AT_NIGHT = {"food": 1, "log": 0}
"""They are only a step from the chests then."""
_FOOD_EACH = 4
_SETTLED = 3
"""The stage that asks for stores."""
_STONE_RESERVE = 64
"""For mending the house."""
_RUBBISH = (
    "dirt",
    "gravel",
    "granite",
    "diorite",
    "andesite",
    "tuff",
    "raw_copper",
    "rotten_flesh",
    "wooden_pickaxe",
)
_SPARE_TOOLS = ("iron_pickaxe", "iron_sword", "iron_axe")


def make_room(view: View) -> Iterator[Decision]:
    if view.free_slots < 8:
        for item in _RUBBISH:
            if item in view.inventory:
                yield do("drop", "making room", item=item)
        for item in ("cobblestone", "wheat_seeds"):
            if holding(view, [item]) > 128:
                yield do("drop", "making room", item=item, count=holding(view, [item]) - 64)


def _is_bedmaker(view: View) -> bool:
    return "shears" in view.inventory and "hunter" in roles.of(view) and bed.are_lacking(view)


def take(view: View) -> Iterator[Decision]:
    if from_home(view) > 24:
        return
    for item, count in view.stock.items():
        if is_ready_food(item) and not meals(view.inventory):
            yield do("take", "food from the store", item=item, count=min(count, 3))
        elif item in _SPARE_TOOLS and item not in view.inventory:
            yield do("take", "a better tool", item=item, count=1)
        elif item.endswith("_wool") and (not bed.has_one(view) or _is_bedmaker(view)):
            short = 3 - holding(view, [item])
            if short > 0 and (count >= short or (item == "white_wool" and not bed.is_wool_scarce(view))):
                yield do("take", "wool for a bed", item=item, count=min(count, short))


def has_food_enough(view: View) -> bool:
    """For a few days, or for a child."""
    return meals(view.stock) >= _FOOD_EACH * (len(view.neighbours) + 1)


def lay_in(view: View) -> Iterator[Decision]:
    """The first stores: a meal or two logs for each adult, and one more, from whoever is at home."""
    logs = sum(count for item, count in view.stock.items() if item.endswith("_log"))
    short = len(roles.adults(view)) + 1 - meals(view.stock) - logs // 2
    if short <= 0 or not has_chest(view) or from_home(view) > 12 or not view.aim or view.aim.stage >= _SETTLED:
        return
    kept = _KEPT_AT_NIGHT if view.night else _KEPT_BACK
    for sort, each in (("food", 1), ("log", 2)):
        if (spare := goods.carried(view, sort) - kept[sort]) >= each:
            item, count = goods.most_of(view, sort)
            yield do("store", "the colony's first stores", item=item, count=min(spare, count, short * each))


def store(view: View) -> Iterator[Decision]:
    house = building(view, "house")
    if not house or not has_chest(view):
        return
    odd = holding(view, ["white_wool"])
    if bed.is_wool_scarce(view) and 0 < odd < 3 - view.stock.get("white_wool", 0) and house.distance < 24:
        yield do("store", "odd wool adds up to a bed", item="white_wool", count=odd)
    done_with_wool = bed.has_one(view) and not _is_bedmaker(view)
    spare = {item: count for item, count in view.inventory.items() if item.endswith("_wool") and done_with_wool}
    spare |= {item: view.inventory[item] - 1 for item in _SPARE_TOOLS if holding(view, [item]) > 1}
    kept = max([_OWN_INGOTS, *list(smithy.lacking(view).values())[:1]])
    if holding(view, ["iron_ingot"]) > kept:
        spare["iron_ingot"] = holding(view, ["iron_ingot"]) - kept
    stone = goods.spare(view, "cobblestone")
    if stone >= _STONE_RESERVE / 2 and view.stock.get("cobblestone", 0) < _STONE_RESERVE and house.distance < 12:
        spare["cobblestone"] = min(stone, _STONE_RESERVE)
    # Orders come first, but not before there is something in the chests for whoever comes home starving.
    ordered = orders.demand(view, "food") if goods.spare(view, "food") and meals(view.stock) else 0
    if (surplus := meals(view.inventory) - _OWN_MEALS - ordered) > 3:
        most, count = goods.most_of(view, "food")
        spare[most] = min(surplus, count)
    for item, count in spare.items():
        if house.distance < 64 and not (item in goods.TRADED and orders.demand(view, item)):
            yield from go_home(view, "to share", 12)
            yield do("store", "others may need it", item=item, count=count)
