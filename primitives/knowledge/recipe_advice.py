"""A plan's gaps, as words and as the tool call that comes first."""

from collections.abc import Mapping

from primitives.base.outcome import Blocked, Call, call
from primitives.base.words import counted, listed, sentence
from recipes import Book, CraftStep, GatherStep, Plan, SmeltStep, Step, can_craft, describe_sources, plan, sources
from recipes.equipping import FURNACE, TABLE

_USEFUL = (
    *(f"{tier}_{kind}" for tier in ("iron", "stone", "wooden") for kind in ("pickaxe", "sword", "axe")),
    *("crafting_table", "furnace", "chest", "torch", "bread", "shears"),
)


def first_step(book: Book, way: Plan) -> Call | None:
    """The first step that `craft` would not take by itself; else the craft."""
    step = next((step for step in way.steps if not isinstance(step, CraftStep) or _is_tool(book, step, way)), None)
    if isinstance(step, GatherStep):
        if step.tool:
            return call("craft", item=step.tool)
        return call("collect", item=step.item, count=step.count) if sources(book, step.item) else None
    if isinstance(step, SmeltStep):
        return call("smelt", item=step.item, count=step.count)
    return call("craft", item=step.item) if step else call("craft", item=way.item, count=way.makes[way.item])


def shortfall(book: Book, way: Plan, whole: Plan, purpose: str | None = None) -> Blocked:
    """Why crafting alone cannot carry a plan out. `whole` also makes the table, the furnace and the tools."""
    purpose = purpose or (way.item if way.count == 1 else counted(way.makes))
    if way.missing:
        gaps = listed(f"{count} more {item}" for item, count in way.missing.items())
        origins = "; ".join(describe_sources(book, item) for item in list(way.missing)[:3])
        message = f"For {purpose} you need {gaps}. {sentence(origins)}"
    else:
        cooked = listed(f"{step.count} {step.item}" for step in way.steps if isinstance(step, SmeltStep))
        message = f"For {purpose} you must first smelt {cooked}."
    kit = [step.item for step in whole.steps if step.item in (TABLE, FURNACE) or _is_tool(book, step, whole)]
    if whole.missing != way.missing and (kit := [item for item in kit if item not in way.makes]):
        message += f" With the {listed(kit)} to make first, gather {counted(whole.missing)} in all."
    return Blocked("missing_items", message, first_step(book, whole))


def _is_tool(book: Book, step: Step, way: Plan) -> bool:
    """One that is made on the way, to gather with."""
    return step.item not in way.makes and book.items[step.item].tool is not None


def craftable_now(book: Book, have: Mapping[str, int], free_slots: int, *, table_near: bool) -> list[str]:
    """Which of the things that matter for survival `craft` would make: with a table, and a slot for each product."""

    def feasible(item: str) -> bool:
        plans = [plan(book, item, 1, have)]
        if plans[0].needs_table and not table_near and not have.get(TABLE):
            plans.append(plan(book, TABLE, 1, plans[0].left_of(have)))
        products = {step.item for each in plans for step in each.steps}
        return all(each.craftable for each in plans) and len(products) <= free_slots

    beds = (item.replace("_wool", "_bed") for item, count in have.items() if item.endswith("_wool") and count >= 3)
    return [item for item in (*beds, *_USEFUL) if can_craft(book, item, have) and feasible(item)]
