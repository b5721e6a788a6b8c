"""Crafting recipes.

minecraft-data lists a recipe once per kind of plank or stone, so no entry accepts a mixture. Folding the entries that
share a layout restores the per-cell sets. Of a shapeless recipe's alternatives it keeps only one: those are rules here.
"""

from collections.abc import Iterator

from recipes.generate.upstream import Row, Upstream
from recipes.materials import COLOURS, REDYED, WOODS, trunks

_COALS = ["coal", "charcoal"]
_EGGS = ("egg", "blue_egg", "brown_egg")
_BURN_EITHER_COAL = {"campfire", "fire_charge", "soul_torch", "torch"}
_DYED_CONTAINERS = ("bundle", "shulker_box")

# Added in 1.21.4, and absent from minecraft-data's recipes for it: result, count, ingredient, rows.
_RESIN = (
    ("resin_block", 1, "resin_clump", ("###", "###", "###")),
    ("resin_bricks", 1, "resin_brick", ("##", "##")),
    ("resin_brick_slab", 6, "resin_bricks", ("###",)),
    ("resin_brick_stairs", 4, "resin_bricks", ("#  ", "## ", "###")),
    ("resin_brick_wall", 6, "resin_bricks", ("###", "###")),
    ("chiseled_resin_bricks", 1, "resin_brick_slab", ("#", "#")),
)


def crafting_table(upstream: Upstream) -> list[Row]:
    ruled = [*_planks(), *_dyeing(upstream)]
    replaced = {recipe["result"] for recipe in ruled}
    kept = [recipe for recipe in _shapeless(upstream) if recipe["result"] not in replaced]
    recipes = [*_shaped(upstream), *kept, *ruled]
    if not upstream.since("1.21.5"):
        recipes += _pale_garden()
    return sorted(recipes, key=lambda recipe: recipe["result"])


def _entries(upstream: Upstream, field: str) -> Iterator[tuple[str, int, Row]]:
    for entries in upstream.read("recipes").values():
        for entry in entries:
            # Recipes that the game computes in code, like extending a map, are listed as yielding nothing.
            if field in entry and entry["result"]["count"]:
                yield upstream.item_names[entry["result"]["id"]], entry["result"]["count"], entry


def _shaped(upstream: Upstream) -> Iterator[Row]:
    layouts: dict[tuple[str, int, tuple[tuple[bool, ...], ...]], list[Row]] = {}
    for result, count, entry in _entries(upstream, "inShape"):
        filled = tuple(tuple(cell is not None for cell in row) for row in entry["inShape"])
        layouts.setdefault((result, count, filled), []).append(entry)
    for (result, count, filled), entries in layouts.items():
        shape = [
            [
                _cell(upstream, result, {entry["inShape"][y][x] for entry in entries}) if used else None
                for x, used in enumerate(row)
            ]
            for y, row in enumerate(filled)
        ]
        yield {"result": result, "count": count, "shape": shape}


def _shapeless(upstream: Upstream) -> Iterator[Row]:
    for result, count, entry in _entries(upstream, "ingredients"):
        yield _mix(result, count, *(_cell(upstream, result, {item}) for item in entry["ingredients"]))


def _cell(upstream: Upstream, result: str, ids: set[int]) -> list[str]:
    names = [upstream.item_names[item] for item in sorted(ids)]
    if names == ["egg"]:
        return [egg for egg in _EGGS if egg in upstream.items]
    return _COALS if result in _BURN_EITHER_COAL and names[0] in _COALS else names


def _mix(result: str, count: int, *ingredients: list[str]) -> Row:
    return {"result": result, "count": count, "ingredients": list(ingredients)}


def _planks() -> Iterator[Row]:
    for wood in WOODS:
        yield _mix(f"{wood}_planks", 2 if wood == "bamboo" else 4, trunks(wood))


def _dyeing(upstream: Upstream) -> Iterator[Row]:
    things = [thing for thing in (*REDYED, "harness", *_DYED_CONTAINERS) if f"white_{thing}" in upstream.items]
    for colour in COLOURS:
        for thing in things:
            plain = [thing] if thing in _DYED_CONTAINERS else []
            others = [f"{other}_{thing}" for other in COLOURS if other != colour]
            yield _mix(f"{colour}_{thing}", 1, [f"{colour}_dye"], plain + others)


def _pale_garden() -> Iterator[Row]:
    for result, count, ingredient, rows in _RESIN:
        shape = [[[ingredient] if mark == "#" else None for mark in row] for row in rows]
        yield {"result": result, "count": count, "shape": shape}
    yield _mix("resin_clump", 9, ["resin_block"])
    yield {"result": "creaking_heart", "count": 1, "shape": [[["pale_oak_log"]], [["resin_block"]], [["pale_oak_log"]]]}
    for flower, dye in (("closed_eyeblossom", "gray_dye"), ("open_eyeblossom", "orange_dye")):
        yield _mix(dye, 1, [flower])
        yield _mix("suspicious_stew", 1, ["bowl"], ["brown_mushroom"], ["red_mushroom"], [flower])
