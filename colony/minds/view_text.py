"""A view as text, with the most urgent lines first."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from colony.minds.view_chat import other_lines, unread_lines
from node_bridge.bot.senses import DAY, StatusEffect
from node_bridge.types import Cell
from primitives.base.dimensions import title, unless_overworld
from primitives.base.outcome import Call
from primitives.base.words import at, clipped, counted, in_lines, printable, quoted
from primitives.knowledge.precious import described

if TYPE_CHECKING:
    from colony.minds.view import Building, Debt, Deed, Job, Leftover, Neighbour, Sighting, View

_LACKS_SHOWN = 8
_LONGEST_ANSWER = 1400
_LONGEST_BRIEFING = 1000


def written(view: View, limit: int) -> str:
    for most in (12, 8, 5, 3, 2, 1):
        text = "\n".join(line for line in _lines(view, most) if line)
        if len(text) <= limit:
            return text
    return text[: limit + 1].rpartition("\n")[0] or text[:limit]


def _lines(view: View, most: int) -> Iterator[str]:
    words = min(200, 40 + 20 * most)
    where = at(view.position) + unless_overworld(view.dimension)
    yield f"You are {view.name}, at {where}. Health {math.ceil(view.health)}/20, food {view.food}/20."
    yield from unread_lines(view.heard)
    yield from (f"! {clipped(alert, 2 * words)}" for alert in view.alerts[:4])
    yield _line("Threats", [_seen(threat, view.position) for threat in view.threats], most)
    yield _line("Effects", list(map(_effect, view.effects)), most)
    sun = f"It is night; dawn in {view.seconds_to_dawn} s." if view.night else f"Dusk in {view.seconds_to_dusk} s."
    sun = sun if view.days else "There is no day or night here."
    yield f"Day {view.time // DAY + 1}. {sun} Nights without sleep: {view.sleepless_nights}."
    yield from view.aim.lines() if view.aim else ()
    yield from view.life.lines(most) if view.life else ()
    yield "" if view.beds else "Beds may explode here."
    yield f"Briefing: {quoted(view.briefing, _LONGEST_BRIEFING)}" if view.briefing else ""
    yield f"Your team: {quoted(view.team)}, of {', '.join(view.residents[: 2 * most])}." if view.team else ""
    yield _line("News", [quoted(each, 200) for each in view.news[::-1]], most)
    yield "Nothing grows or grazes here." if view.barren else ""
    yield "You may plead for outside aid today." if view.may_plead else ""
    indoors = next((f" in the {each.blueprint}" for each in view.buildings if each.distance == 0), "")
    yield f"You are under cover{indoors}." if view.sheltered else ""
    yield f"You are {view.cover} blocks underground." if view.cover > 3 else ""
    if view.owner:
        yield _line(f"Orders from your owner {view.owner}", [quoted(order, 256) for order in view.orders], most, "none")
    yield _line("Rules and standing orders", [quoted(each, 80) for each in view.standing], 2 * most)
    yield from (clipped(printable(each), 2 * words) for each in view.talk[-(most + 1) // 2 :])
    carried = sorted(view.inventory.items(), key=lambda stack: -stack[1] if stack[1] > 1 else -math.inf)
    yield _line("You carry", [f"{count} {item}" for item, count in carried], 4 * most, "nothing")
    yield _line("Held back for pledges", [f"{count} {item}" for item, count in view.held_back.items()], most)
    yield _line("You wear", view.worn, 4)
    yield _line("Of note", list(map(described, view.stacks)), min(most, 6))
    yield f"Only {view.free_slots} slots are free." if view.free_slots < 4 else ""
    yield _line("Land", _landscape(view), 6)
    yield _line("Creatures", list(map(_seen, view.creatures)), most, "none")
    yield _line("Blocks", [f"{b.what} ({_way(b)}) at {at(b.at)}" for b in view.blocks], most, "none of note")
    yield _line("On the ground", list(map(_seen, view.drops)), most)
    yield _line("Buildings", list(map(_building, view.buildings)), most)
    yield from view.learned.lines(most) if view.learned else ()
    yield _line("In the chests", [f"{count} {item}" for item, count in view.stock.items()], most)
    yield _line("Left in a furnace", list(map(_leftover, view.leftovers)), most)
    yield _line("You can craft now", view.craftable, 2 * most)
    yield f"Next step towards {view.goal.item}: {view.goal.step}." if view.goal else ""
    yield from _deeds(view.recent[-min(8, most) :], words)
    yield _line("Owed", [_debt(debt, view.name) for debt in view.debts], most)
    yield from (_job(job, view.name) for job in view.jobs[:most])
    yield f"And {len(view.jobs) - most} more jobs." if len(view.jobs) > most else ""
    yield f"Leader: {'you' if view.leader == view.name else view.leader}." if view.leader else ""
    yield f"You have voted for {view.vote}." if view.vote else ""
    yield _line("Neighbours", list(map(_neighbour, view.neighbours)), most)
    yield _line("Of other teams", list(map(_neighbour, view.rivals)), most)
    yield _line("Deaths", [quoted(death, 80) for death in view.deaths[::-1]], most)
    yield from other_lines(view.heard, (most + 1) // 2, words)
    places = [f"{quoted(name, 32)} at {at(cell)}" for name, cell in view.places.items()]
    places += [f"{quoted(name, 32)} in {title(there)}" for name, there in view.places_elsewhere.items()]
    yield _line("Places", places, most)
    yield _line("Portals", [f"at {at(cell)} to {title(there)}" for cell, there in view.portals.items()], most)
    yield f"Your note: {quoted(view.note, 200)}" if view.note else ""
    yield f"Your character: {quoted(view.persona, 3 * words)}" if view.persona else ""
    yield f"Your diary: {quoted(view.diary, words)}" if view.diary else ""


def _landscape(view: View) -> list[str]:
    """The biome's name is the server's text."""
    if view.biome is None:
        return []
    treeless = not view.cover and not any(block.what.endswith(("_log", "_stem")) for block in view.blocks)
    features = (f"{each.what} ({_way(each)})" for each in view.land)
    return [clipped(printable(view.biome), 32), *features, *["no trees nearby"] * treeless]


def _line(title: str, things: Sequence[str], most: int, empty: str = "") -> str:
    more = f" and {len(things) - most} more" if len(things) > most else ""
    return f"{title}: {', '.join(things[:most]) or empty}{more}." if things or empty else ""


def _way(sighting: Sighting) -> str:
    way = f"{sighting.distance} m {sighting.direction}".strip()
    return f"{way}, out of reach" if sighting.reachable is False else way


def _seen(sighting: Sighting, viewer: Cell | None = None) -> str:
    rise = sighting.at[1] - viewer[1] if viewer else 0
    notes = {"overhead": rise > 4, "below": rise < -4, "behind blocks": sighting.hidden, "calm": sighting.calm}
    where = ", ".join([_way(sighting), *(note for note, holds in notes.items() if holds)])
    return f"{sighting.count} {sighting.what} ({where})"


def _effect(effect: StatusEffect) -> str:
    return f"{effect.name} {effect.level} ({'no end' if effect.seconds is None else f'{effect.seconds} s'})"


def _building(building: Building) -> str:
    first = dict(list(building.lacking.items())[:_LACKS_SHOWN])
    lacks = f"; lacks {counted(first)}{', and more' * (first != building.lacking)}" if first else ""
    holds = f"; holds {counted(building.livestock)}" if building.livestock else ""
    return f"{building.blueprint} ({building.distance} m{lacks}{holds})"


def _neighbour(neighbour: Neighbour) -> str:
    where = "out of sight" if neighbour.distance is None else f"{neighbour.distance} m"
    where = f"in {title(neighbour.elsewhere)}" if neighbour.elsewhere else where
    where += ", a child" * neighbour.child
    doing = f", {quoted(neighbour.doing, 40)}" if neighbour.doing else ""
    return f"{quoted(neighbour.name, 20)} ({where}{doing})"


def _job(job: Job, viewer: str) -> str:
    wants = "you want" if job.requester == viewer else f"{job.requester} wants"
    so_far = f" ({job.delivered} delivered)" if job.delivered else ""
    rewards: Counter[str] = Counter()
    for reward in job.rewards:
        rewards[reward.item] += reward.count
    pay = f" for {clipped(counted(rewards), 60)}" if rewards else ""
    if job.step:
        state = f"{'Yours; next:' if job.worker == viewer else 'Open; accept, then'} {_call(job.step, 100)}"
    else:
        state = f"Yours, but {job.blocker}" if job.worker == viewer else job.blocker[:1].upper() + job.blocker[1:]
    return f"Job {job.id}: {wants} {job.count} {job.item}{so_far}{pay}. {state}."


def _leftover(left: Leftover) -> str:
    return f"{left.cook}'s {left.count} {left.item} ({left.distance} m; {left.step} takes it over)"


def _debt(debt: Debt, viewer: str) -> str:
    who = "you owe" if debt.by == viewer else f"{debt.by} owes"
    step = f"; next: {_call(debt.step, 100)}" if debt.step else ""
    whom = "you" if debt.to == viewer else debt.to
    return f"{who} {whom} {debt.count} {debt.item} (job {debt.job}, for {debt.seconds} s{step})"


def _call(call: Call, limit: int) -> str:
    return clipped(printable(str(call)), limit)


def _deeds(deeds: Sequence[Deed], words: int) -> Iterator[str]:
    for deed in deeds[:-1]:
        yield f"Earlier: {_call(deed.call, 70)} {deed.status}{f' ({deed.code})' if deed.code else ''}."
    for last in deeds[-1:]:
        step = f" Next step: {_call(last.next_step, 100)}." if last.next_step else ""
        said = (
            clipped(in_lines(last.message), _LONGEST_ANSWER)
            if last.informs
            else clipped(printable(last.message), 3 * words)
        )
        yield f"Last: {_call(last.call, 100)} {last.status}. {said}{step}"
