"""The chests at home: what one has too much of goes in, and what another lacks comes out."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import bed, goods, iron, orders
from colony.minds.scripted.knowledge import building, do, from_home, go_home, holding, is_ready_food, meals
from colony.minds.view import View

_OWN_MEALS = 5
_OWN_INGOTS = 8
"""For a new tool, an order or a reward."""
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
        if holding(view, ["cobblestone"]) > 128:
            yield do("drop", "making room", item="cobblestone", count=holding(view, ["cobblestone"]) - 64)


def take(view: View) -> Iterator[Decision]:
    if from_home(view) > 24:
        return
    for item, count in view.stock.items():
        if is_ready_food(item) and meals(view.inventory) < 2:
            yield do("take", "food from the store", item=item, count=min(count, 3))
        elif item in _SPARE_TOOLS and item not in view.inventory:
            yield do("take", "a better tool", item=item, count=1)
        elif item.endswith("_wool") and not bed.has_one(view):
            short = 3 - holding(view, [item])
            if short > 0 and (count >= short or (item == "white_wool" and not bed.is_wool_scarce(view))):
                yield do("take", "wool for a bed", item=item, count=min(count, short))


def store(view: View) -> Iterator[Decision]:
    house = building(view, "house")
    if not house or house.lacking.get("chest", 0) > 1:
        return
    odd = holding(view, ["white_wool"])
    if bed.is_wool_scarce(view) and 0 < odd < 3 - view.stock.get("white_wool", 0) and house.distance < 24:
        yield do("store", "odd wool adds up to a bed", item="white_wool", count=odd)
    spare = {item: count for item, count in view.inventory.items() if item.endswith("_wool") and bed.has_one(view)}
    spare |= {item: view.inventory[item] - 1 for item in _SPARE_TOOLS if holding(view, [item]) > 1}
    if not iron.lacking(view) and holding(view, ["iron_ingot"]) >= 2 * _OWN_INGOTS:
        spare["iron_ingot"] = holding(view, ["iron_ingot"]) - _OWN_INGOTS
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
