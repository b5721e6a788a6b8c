"""All that a mind is told before a decision: as data, and as text with the most urgent first."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from pydantic import BaseModel, ConfigDict

from node_bridge.bot.senses import DAY, Stack, StatusEffect
from node_bridge.types import OVERWORLD, Cell
from primitives.base.daylight import DUSK, NIGHT
from primitives.base.dimensions import title, unless_overworld
from primitives.base.outcome import Call, Code, Status
from primitives.base.words import at, clipped, counted, in_lines, printable, quoted
from primitives.knowledge.precious import described

_LACKS_SHOWN = 8
_LONGEST_ANSWER = 1400


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Sighting(_Frozen):
    """Some things of one kind, by the nearest of them. Sheep are told apart by colour."""

    what: str
    count: int
    distance: int
    at: Cell
    reachable: bool | None = None
    """Whether a walk leads to it; None if it is too far to tell."""
    hidden: bool = False
    """A monster that is heard, with blocks in between."""
    direction: str = ""
    """Of a threat or a feature of the land, such as "northeast"."""
    calm: bool = False
    """A monster that attacks only if provoked, such as an enderman, or a spider by day."""


class Neighbour(_Frozen):
    name: str
    distance: int | None
    """None when out of sight."""
    doing: str | None
    elsewhere: str | None = None
    """A teammate's dimension, if it is not the viewer's."""


class Said(_Frozen):
    speaker: str
    text: str
    whisper: bool = False


class Deed(_Frozen):
    """An earlier call and what came of it."""

    call: Call
    status: Status
    code: Code | None
    message: str
    next_step: Call | None
    informs: bool = False
    """The message is what the call was made for."""


class Building(_Frozen):
    """One that the colony has begun. `distance` is 0 inside it."""

    blueprint: str
    distance: int
    at: Cell
    shell_done: bool
    lacking: dict[str, int]


class Goal(_Frozen):
    """The last thing that the resident planned, or failed to craft, and the one step that stands before it now."""

    item: str
    step: Call


class Reward(_Frozen):
    by: str
    item: str
    count: int


class Job(_Frozen):
    """An unfinished job on the board. `item` may be a family, such as "log" or "food"."""

    id: int
    requester: str
    item: str
    count: int
    delivered: int = 0
    worker: str | None = None
    rewards: tuple[Reward, ...] = ()
    seconds: int = 0
    """Since it was requested."""
    step: Call | None = None
    """The one step that blocks it for the viewer, who must `accept` it first unless they are its worker."""
    blocker: str = ""
    """Why there is no step."""


class Debt(_Frozen):
    """A pledge that is due, since `seconds` ago. `step` pays it, if it is the viewer's to pay."""

    job: int
    by: str
    to: str
    item: str
    count: int
    seconds: int = 0
    step: Call | None = None


class Leftover(_Frozen):
    """What a cook who died or left has in a furnace. `step` takes it over."""

    cook: str
    item: str
    count: int
    distance: int
    step: Call


class View(_Frozen):
    """Lists of things come nearest first, and lists of events oldest first."""

    name: str
    persona: str = ""
    briefing: str = ""
    commission: str | None = None
    """The blueprint of the building that the scenario's goal asks for."""
    barren: bool = False
    may_plead: bool = False
    owner: str | None = None
    orders: tuple[str, ...] = ()
    talk: tuple[str, ...] = ()
    """A companion's last exchanges with its owner, each with what came of it."""
    standing: tuple[str, ...] = ()
    """A companion's rules and standing orders."""
    tick: int
    time: int
    position: Cell
    dimension: str = OVERWORLD
    """That of every position in the view."""
    days: bool = True
    """Whether it has day and night. `time` is the overworld's."""
    beds: bool = True
    """False where one may explode."""
    health: float
    food: int
    alerts: tuple[str, ...] = ()
    meal: Call | None = None
    """The next step towards a meal, when hungry."""
    threats: tuple[Sighting, ...] = ()
    effects: tuple[StatusEffect, ...] = ()
    biome: str | None = None
    land: tuple[Sighting, ...] = ()
    """The nearest "water", "lava", "cliff" and "drop" in sight."""
    sheltered: bool = False
    cover: int = 0
    """Blocks of ground or roof overhead."""
    sleepless_nights: int = 0
    inventory: dict[str, int] = {}
    """What is free to use: without what is `held_back` for pledges."""
    precious: dict[str, int] = {}
    """How many of what is carried are precious, and so are not used up or given away unless a call names them."""
    held_back: dict[str, int] = {}
    worn: tuple[str, ...] = ()
    stacks: tuple[Stack, ...] = ()
    """What of all that is precious, and then what is worn down, the most worn first. Books come without their text."""
    free_slots: int = 36
    creatures: tuple[Sighting, ...] = ()
    blocks: tuple[Sighting, ...] = ()
    drops: tuple[Sighting, ...] = ()
    buildings: tuple[Building, ...] = ()
    stock: dict[str, int] = {}
    """What the colony's chests held when they were last opened."""
    craftable: tuple[str, ...] = ()
    goal: Goal | None = None
    jobs: tuple[Job, ...] = ()
    """The viewer's own work first, then their requests, then what is open, oldest first."""
    debts: tuple[Debt, ...] = ()
    leftovers: tuple[Leftover, ...] = ()
    neighbours: tuple[Neighbour, ...] = ()
    deaths: tuple[str, ...] = ()
    heard: tuple[Said, ...] = ()
    places: dict[str, Cell] = {}
    places_elsewhere: dict[str, str] = {}
    """The dimension of each place that is not in this one."""
    portals: dict[Cell, str] = {}
    """Those that it has been through, with the dimension that each leads to."""
    note: str = ""
    diary: str = ""
    """The latest entry."""
    recent: tuple[Deed, ...] = ()

    @property
    def night(self) -> bool:
        return self.days and DUSK <= self.time % DAY < NIGHT.stop

    @property
    def seconds_to_dusk(self) -> int:
        return 0 if self.night else (DUSK - self.time) % DAY // 20

    @property
    def seconds_to_dawn(self) -> int:
        return (NIGHT.stop - self.time) % DAY // 20 if self.night else 0

    def text(self, limit: int = 4000) -> str:
        """At most `limit` characters. Every list is shortened before any is left out."""
        for most in (12, 8, 5, 3, 2, 1):
            text = "\n".join(line for line in self._lines(most) if line)
            if len(text) <= limit:
                return text
        return text[: limit + 1].rpartition("\n")[0] or text[:limit]

    def _lines(self, most: int) -> Iterator[str]:
        words = min(200, 40 + 20 * most)
        where = at(self.position) + unless_overworld(self.dimension)
        yield f"You are {self.name}, at {where}. Health {math.ceil(self.health)}/20, food {self.food}/20."
        yield from (f"! {clipped(alert, 2 * words)}" for alert in self.alerts[:4])
        yield _line("Threats", [_seen(threat, self.position) for threat in self.threats], most)
        yield _line("Effects", list(map(_effect, self.effects)), most)
        sun = f"It is night; dawn in {self.seconds_to_dawn} s." if self.night else f"Dusk in {self.seconds_to_dusk} s."
        sun = sun if self.days else "There is no day or night here."
        yield f"Day {self.time // DAY + 1}. {sun} Nights without sleep: {self.sleepless_nights}."
        yield "" if self.beds else "Beds may explode here."
        yield f"Briefing: {quoted(self.briefing, 500)}" if self.briefing else ""
        yield "Nothing grows or grazes here." if self.barren else ""
        yield "You may plead for outside aid today." if self.may_plead else ""
        indoors = next((f" in the {each.blueprint}" for each in self.buildings if each.distance == 0), "")
        yield f"You are under cover{indoors}." if self.sheltered else ""
        yield f"You are {self.cover} blocks underground." if self.cover > 3 else ""
        if self.owner:
            yield _line(
                f"Orders from your owner {self.owner}", [quoted(order, 256) for order in self.orders], most, "none"
            )
        yield _line("Rules and standing orders", [quoted(each, 80) for each in self.standing], 2 * most)
        yield from (clipped(printable(each), 2 * words) for each in self.talk[-(most + 1) // 2 :])
        carried = sorted(self.inventory.items(), key=lambda stack: -stack[1] if stack[1] > 1 else -math.inf)
        yield _line("You carry", [f"{count} {item}" for item, count in carried], 4 * most, "nothing")
        yield _line("Held back for pledges", [f"{count} {item}" for item, count in self.held_back.items()], most)
        yield _line("You wear", self.worn, 4)
        yield _line("Of note", list(map(described, self.stacks)), min(most, 6))
        yield f"Only {self.free_slots} slots are free." if self.free_slots < 4 else ""
        yield _line("Land", self._landscape(), 6)
        yield _line("Creatures", list(map(_seen, self.creatures)), most, "none")
        yield _line("Blocks", [f"{b.what} ({_way(b)}) at {at(b.at)}" for b in self.blocks], most, "none of note")
        yield _line("On the ground", list(map(_seen, self.drops)), most)
        yield _line("Buildings", list(map(_building, self.buildings)), most)
        yield _line("In the chests", [f"{count} {item}" for item, count in self.stock.items()], most)
        yield _line("Left in a furnace", list(map(_leftover, self.leftovers)), most)
        yield _line("You can craft now", self.craftable, 2 * most)
        yield f"Next step towards {self.goal.item}: {self.goal.step}." if self.goal else ""
        yield from _deeds(self.recent[-min(8, most) :], words)
        yield _line("Owed", [_debt(debt, self.name) for debt in self.debts], most)
        yield from (_job(job, self.name) for job in self.jobs[:most])
        yield f"And {len(self.jobs) - most} more jobs." if len(self.jobs) > most else ""
        yield _line("Neighbours", list(map(_neighbour, self.neighbours)), most)
        yield _line("Deaths", [quoted(death, 80) for death in self.deaths[::-1]], most)
        for said in self.heard[-(most + 1) // 2 :]:
            yield f"{quoted(said.speaker, 20)} {'whispered' if said.whisper else 'said'} {quoted(said.text, words)}"
        places = [f"{quoted(name, 32)} at {at(cell)}" for name, cell in self.places.items()]
        places += [f"{quoted(name, 32)} in {title(there)}" for name, there in self.places_elsewhere.items()]
        yield _line("Places", places, most)
        yield _line("Portals", [f"at {at(cell)} to {title(there)}" for cell, there in self.portals.items()], most)
        yield f"Your note: {quoted(self.note, 200)}" if self.note else ""
        yield f"Your character: {quoted(self.persona, 3 * words)}" if self.persona else ""
        yield f"Your diary: {quoted(self.diary, words)}" if self.diary else ""

    def _landscape(self) -> list[str]:
        """The biome's name is the server's text."""
        if self.biome is None:
            return []
        treeless = not self.cover and not any(block.what.endswith(("_log", "_stem")) for block in self.blocks)
        features = (f"{each.what} ({_way(each)})" for each in self.land)
        return [clipped(printable(self.biome), 32), *features, *["no trees nearby"] * treeless]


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
    return f"{building.blueprint} ({building.distance} m{lacks})"


def _neighbour(neighbour: Neighbour) -> str:
    where = "out of sight" if neighbour.distance is None else f"{neighbour.distance} m"
    where = f"in {title(neighbour.elsewhere)}" if neighbour.elsewhere else where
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
