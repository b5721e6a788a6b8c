"""Answers about stores, whereabouts and monsters. They take no step, so they say how old their knowledge is."""

import math
from collections import Counter
from functools import partial

from colony.frontends.companion.duty import Duty
from colony.frontends.companion.errand import Errand
from colony.frontends.companion.landmarks import locate
from colony.frontends.companion.standing.guarding import monsters_near
from colony.frontends.companion.wishes import CannotError, Note, Question
from node_bridge.bot.senses import cell_of
from node_bridge.types import Cell
from primitives.base.geometry import compass
from primitives.base.words import at, clipped, counted
from primitives.knowledge.surroundings import SIGHT
from primitives.shared.sites import held_in
from primitives.steps.fields import RIPE_AT
from primitives.steps.naming import creatures_named, label
from recipes import Match, plan_any

_MOST_PLANTS = 256
_UNOPENED = "I have not looked into any chest yet."


def note_question(errand: Errand, duty: Duty) -> None:
    if isinstance(errand.wish, Question):
        errand.wish = Note(later=partial(_answer, errand.wish, errand.owner, duty))


async def _answer(question: Question, asker: str, duty: Duty) -> str:
    match question.topic:
        case "stock" | "enough":
            assert question.match
            return (_stock if question.topic == "stock" else partial(_enough, question.count))(question.match, duty)
        case "where":
            mark = await locate(duty.resident, question.about, asker)
            who = next((name for name in duty.senses.players if name.casefold() == question.about), None)
            subject = "You are" if question.about == "me" else f"{who or 'The nearest'} is"
            return f"{subject} {_bearing(mark.cell, duty)}."
        case "herd":
            kind, seen = creatures_named(duty.book, duty.senses, question.about) or (question.about, [])
            return f"I see {len(seen) or 'no'} {kind}."
        case "crops":
            return await _crops(duty)
        case "pet":
            return _pet(duty)
        case "monsters":
            return monsters(duty) or "I see no monster."
        case "why":
            return _why(duty)


def _stored(duty: Duty) -> Counter[str] | None:
    chests = duty.resident.state.sites.of(duty.senses.dimension).chests
    return held_in(chests) if chests else None


def _stock(match: Match, duty: Duty) -> str:
    """Raw iron is iron too."""
    names, stored = {*match.names, f"raw_{match.names[0].removesuffix('_ingot')}"}, _stored(duty)

    def some(counts: Counter[str]) -> str:
        held = {item: n for item, n in counts.items() if item in names}
        return counted(held) if held else f"no {label(match)}"

    chests = _UNOPENED if stored is None else f"The chests that I have opened held {some(stored)} when I last looked."
    return f"I carry {some(duty.senses.inventory)}. {chests}"


def _enough(count: int, match: Match, duty: Duty) -> str:
    stored, goal = _stored(duty), f"{count} {label(match)}"
    if not plan_any(duty.book, match, count, duty.senses.inventory).missing:
        return f"Yes, I carry enough for {goal}."
    missing = plan_any(duty.book, match, count, duty.senses.inventory + (stored or Counter())).missing
    if stored is None:
        return f"Not on me: for {goal} I lack {counted(missing)}. {_UNOPENED}"
    verdict = f"No, {goal} takes {counted(missing)} more" if missing else f"Yes, there is enough for {goal}"
    return f"{verdict}, by what I carry and last saw in the chests that I have opened."


def _bearing(cell: Cell, duty: Duty) -> str:
    senses = duty.senses
    way = compass(senses.position, cell)
    return f"at {at(cell)}, {math.dist(senses.cell, cell):.0f} blocks {f'{way} of' if way else 'from'} me"


async def _crops(duty: Duty) -> str:
    plants = await duty.resident.body.find(RIPE_AT, SIGHT, each=_MOST_PLANTS)
    if not plants:
        raise CannotError("I see no wheat, carrots, potatoes or beetroots.")
    ripe = Counter(each.block.name for each in plants if int(each.block.properties["age"]) >= RIPE_AT[each.block.name])
    return f"Of the nearest {len(plants)} plants, {counted(ripe) if ripe else 'none'} are ripe."


def _pet(duty: Duty) -> str:
    pets = [each for each in duty.senses.creatures if {"named", "tamed"} & set(each.marks)]
    if not pets:
        raise CannotError("I see nobody and nothing by that name.")
    pet = next((each for each in pets if "named" in each.marks), pets[0])
    return f"I cannot read name tags. The nearest pet is a {pet.kind} {_bearing(cell_of(pet.position), duty)}."


def monsters(duty: Duty, within: float = math.inf) -> str | None:
    if not (foes := monsters_near(duty.senses, duty.senses.position, within)):
        return None
    nearest = _bearing(cell_of(foes[0].position), duty)
    return f"I see {counted(Counter(foe.kind for foe in foes))}. The nearest is {nearest}."


def _why(duty: Duty) -> str:
    orders = duty.orders
    if (work := orders.first) and not work.is_answer and not orders.stopping:
        return f'I am still on "{clipped(work.text, 60)}".'
    # An answer overtakes a stop that has yet to halt the work.
    if (last := work if orders.stopping else duty.last_order) is None:
        return "I have had no order since I joined."
    if last.wish in ("stop", "stay"):
        return f'{last.owner} said "{clipped(last.text, 60)}".'
    return f'"{clipped(last.text, 60)}" {"was done" if last.status == "done" else "ended so"}: {last.reply}'
