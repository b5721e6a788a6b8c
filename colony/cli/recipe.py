"""colony recipe: resolve a name and plan it."""

import json as jsonlib
import re
from collections import Counter
from typing import Annotated

import typer

from colony.errors import BadInput
from colony.servers.versions import DEFAULT_VERSION, parse_version
from recipes import Book, CraftStep, Match, Plan, SmeltStep, Step, UnknownName, load_book, plan_any, resolve

MOST = 36 * 64  # a full inventory


def recipe(
    name: Annotated[str, typer.Argument(help='An item or a family, such as "stone pickaxe" or "bed".')],
    have: Annotated[str, typer.Option(help="What is held, such as oak_log=3,white_wool=2.", show_default=False)] = "",
    count: Annotated[int, typer.Option(help=f"How many more to get, from 1 to {MOST}.")] = 1,
    mc_version: Annotated[str, typer.Option(metavar="VERSION", help="Minecraft's version.")] = DEFAULT_VERSION,
    json: Annotated[bool, typer.Option("--json", help="Print the plan as JSON.")] = False,
) -> None:
    """Show how to make an item, and what is missing for it."""
    if not 1 <= count <= MOST:
        raise BadInput(f"--count must be from 1 to {MOST}, not {count}.")
    book = load_book(parse_version(mc_version))
    match = _resolve(book, name)
    held = _inventory(book, have)
    result = plan_any(book, match, count, held)
    typer.echo(jsonlib.dumps(_as_json(result)) if json else _as_text(result, match))


def _resolve(book: Book, text: str, where: str = "") -> Match:
    try:
        return resolve(book, text)
    except UnknownName as error:
        raise BadInput(f"{where}{error}") from error


def _inventory(book: Book, text: str) -> dict[str, int]:
    """A family stands for its commonest member, and a name without a count for one."""
    held: Counter[str] = Counter()
    for entry in filter(str.strip, text.split(",")):
        name, equals, amount = entry.partition("=")
        item = _resolve(book, name.strip(), "--have: ").names[0]
        amount = amount.strip() if equals else "1"
        if not re.fullmatch("[0-9]{1,4}", amount) or int(amount) > MOST:
            raise BadInput(f"--have: the count of {item} must be a whole number from 0 to {MOST}, as in {item}=3.")
        held[item] += int(amount)
    return dict(held)


def _as_json(result: Plan) -> dict[str, object]:
    return {
        "item": result.item,
        "count": result.count,
        "craftable": result.craftable,
        "needs_table": result.needs_table,
        "missing": result.missing,
        "steps": [{"item": s.item, "count": s.count, **_details(s), "text": s.describe()} for s in result.steps],
    }


def _details(step: Step) -> dict[str, object]:
    if isinstance(step, CraftStep):
        return {"action": "craft", "uses": step.uses, "needs_table": step.needs_table}
    if isinstance(step, SmeltStep):
        return {"action": "smelt", "input": step.input, "fuel": step.fuel}
    return {"action": "gather", "sources": [source.name for source in step.sources], "tool": step.tool}


def _as_text(result: Plan, match: Match) -> str:
    if result.missing:
        verdict = "missing " + ", ".join(f"{count} {item}" for item, count in result.missing.items())
    else:
        verdict = "craftable now" if result.craftable else "nothing missing, but it takes a furnace"
    chosen = f' (chosen for "{match.family}")' if match.family else ""
    steps = (f"  {number}. {step.describe()}" for number, step in enumerate(result.steps, 1))
    goal = " and ".join(f"{count} {item}" for item, count in result.makes.items())
    return "\n".join([f"{goal}{chosen}: {verdict}", *steps])
