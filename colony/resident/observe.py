"""Puts a view together from a resident's senses, its memory and what the colony knows."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence

from colony.minds.view import Building, Goal, Neighbour, Said, Sighting, View
from colony.minds.view_learned import Learned
from colony.resident.colony_state import ColonyState
from colony.resident.memory import Memory
from colony.resident.observe_jobs import debts_for, jobs_for, leftovers_for
from node_bridge.bot.body import Body
from node_bridge.bot.senses import DAY, Creature, Senses, cell_of
from node_bridge.bot.stacks import Stack
from node_bridge.types import Cell, Point
from primitives.base.daylight import NIGHT
from primitives.base.geometry import compass, middle
from primitives.base.outcome import Blocked, Call
from primitives.knowledge.attempts import attempt_with
from primitives.knowledge.containers import CONTAINERS
from primitives.knowledge.danger import is_hostile_now
from primitives.knowledge.game_modes import describe_limits
from primitives.knowledge.livestock import FOODS
from primitives.knowledge.meals import HUNGRY, next_meal
from primitives.knowledge.pledged_goods import for_a_meal
from primitives.knowledge.recipe_advice import craftable_now, first_step
from primitives.knowledge.surroundings import SIGHT, look_around
from primitives.shared.aid import AidOffer
from primitives.shared.own_knowledge import known_sites
from primitives.shared.sites import PEN, Site
from primitives.steps.naming import place_name
from primitives.toolset import Toolset
from recipes import Book, UnknownName, resolve, whole_plan
from recipes.equipping import FURNACE, TABLE

_DROPS_WITHIN = 24
_THREATS_WITHIN = 32


async def observe(
    body: Body, state: ColonyState, memory: Memory, persona: str, alerts: Sequence[str], heard: Sequence[Said]
) -> View:
    book, role = state.book, state.role(body.name)
    seen = await look_around(body, book)
    whole, reach = seen.senses, dict(seen.reach)
    knowledge, places = memory.knowledge, memory.places_in(whole.dimension)
    sites = known_sites(state.sites, knowledge, told=False).of(whole.dimension)
    senses = whole.without(state.board.held_back(body.name))
    reach |= dict.fromkeys(sites.out_of_reach.cells(attempt_with(book, senses), SIGHT), False)
    mobs = [creature for creature in senses.creatures if not creature.name]
    threats = [mob for mob in mobs if mob.hostile and senses.distance(mob.position) <= _THREATS_WITHIN]
    drops = [drop for drop in senses.drops if senses.distance(drop.position) <= _DROPS_WITHIN]
    blocks = tuple(
        Sighting(what=b.block.name, count=1, distance=round(b.distance), at=b.cell, reachable=reach.get(b.cell))
        for b in seen.found
        if not (knowledge and b.block.name in CONTAINERS) or knowledge.has_seen(whole.dimension, b.cell)
    )
    advice, meal = (
        next_meal(book, for_a_meal(state.board, book, body.name, whole), sites) if senses.food <= HUNGRY else ("", None)
    )
    in_sight = {c.name: round(senses.distance(c.position)) for c in senses.creatures if c.name}
    others = [*in_sight, *(name for name in senses.players if name != body.name and name not in in_sight)]
    office, omniscient = state.board.office, state.board.omniscient
    doing = {name: what for name, what in state.doing.items() if omniscient or senses.sees(name)}
    elsewhere = {
        name: there
        for name, there in state.board.dimensions.items()
        if there != senses.dimension and (omniscient or name in senses.departures)
    }
    living = [name for name in office.members if name not in state.deaths]
    stations = {block.what for block in blocks if block.reachable is not False} & {TABLE, FURNACE}
    rested = senses.time if memory.rested_at is None else memory.rested_at
    life = state.families.life_of(body.name, senses, sites.stock()) if state.families else None
    return View(
        name=body.name,
        persona=persona,
        aim=state.aim(body.name, senses.time) if state.aim else None,
        briefing=" ".join([role.briefing, *describe_limits(senses)]).strip(),
        commission=role.commission,
        team=role.team,
        wanted=role.wanted,
        news=state.news.get(body.name, ()),
        tools=role.tools,
        barren=sites.barren,
        may_plead=state.aid is not None and isinstance(state.aid.offer(body.name, senses), AidOffer),
        tick=senses.tick,
        time=senses.time,
        position=senses.cell,
        dimension=senses.dimension,
        days=senses.days,
        beds=senses.beds,
        health=senses.health,
        food=senses.food,
        alerts=(*alerts, *([f"You need food. {advice}"] if meal else [])),
        meal=meal,
        threats=_threats(senses, threats),
        sleepless_nights=max(0, (senses.time - NIGHT.stop) // DAY - (rested - NIGHT.start) // DAY),
        effects=senses.effects,
        biome=seen.biome,
        land=tuple(_with_direction(senses, what, middle(cell)) for what, cell in seen.features.items()),
        sheltered=seen.sheltered,
        cover=senses.cover,
        inventory=dict(senses.inventory),
        precious=sum((Counter({stack.item: stack.count}) for stack in senses.precious.values()), Counter[str]()),
        held_back=whole.inventory - senses.inventory,
        worn=tuple(senses.worn),
        stacks=_of_note(senses),
        free_slots=senses.free_slots,
        creatures=_grouped(senses, ((mob.label, 1, mob.position) for mob in mobs if not mob.hostile), reach),
        blocks=blocks,
        drops=_grouped(senses, ((drop.item, drop.count, drop.position) for drop in drops), reach),
        buildings=tuple(sorted((_building(site, senses) for site in sites.sites), key=lambda each: each.distance)),
        stock=sites.stock(),
        craftable=tuple(
            craftable_now(book, senses.sparing().inventory, senses.free_slots, table_near=TABLE in stations)
        ),
        goal=_goal(book, senses, stations, *memory.goal) if memory.goal else None,
        jobs=jobs_for(body.name, state, sites, senses, [block.what for block in blocks if block.what.endswith("_log")]),
        debts=debts_for(body.name, state, senses),
        leftovers=leftovers_for(body.name, state, sites, senses),
        residents=tuple(sorted(living)),
        youngest=living[-1] if living else None,
        leader=office.leader,
        vote=office.votes.get(body.name),
        neighbours=tuple(
            Neighbour(
                name=name,
                distance=in_sight.get(name),
                doing=doing.get(name),
                elsewhere=elsewhere.get(name),
                child=bool(life and name in life.minors),
            )
            for name in others
            if name not in state.deaths and not state.are_rivals(body.name, name)
        ),
        rivals=tuple(
            Neighbour(name=name, distance=distance, doing=None)
            for name, distance in in_sight.items()
            if state.are_rivals(body.name, name)
        ),
        life=life,
        deaths=tuple(state.deaths.values()),
        heard=tuple(heard),
        places={name: cell for name, cell in places.items() if not (knowledge and knowledge.told(name))},
        learned=Learned.model_validate(knowledge, from_attributes=True) if knowledge else None,
        places_elsewhere={name: places.dimension_of(name) for name in places.everywhere if name not in places},
        portals={portal.cell: portal.leads_to for portal in places.portals_here()},
        note=memory.note,
        diary=memory.diary[-1].text if memory.diary else "",
        recent=tuple(memory.recent),
    )


def as_others_see(call: Call, tools: Toolset, places: Container[str]) -> str:
    """A call as neighbours see it: without its words, thoughts, destination or names for `places`."""
    try:
        tool = tools.parse(call)
    except Blocked:
        return ""  # A call that fits no schema could hold any text.
    values = () if tool.private or tool.walks else tool.model_dump(exclude_unset=True).values()
    shown = (f"{value:g}" if isinstance(value, float) else str(value) for value in values)
    return " ".join([call.tool, *(value for value in shown if place_name(value) not in places)])[:40]


def _of_note(senses: Senses) -> tuple[Stack, ...]:
    stacks = sorted(senses.notable.values(), key=lambda stack: (not stack.precious, stack.durability - stack.wear))
    return tuple(stack.model_copy(update={"text": ()}) if stack.text else stack for stack in stacks)


def _grouped(
    senses: Senses, things: Iterable[tuple[str, int, Point]], reach: Mapping[Cell, bool]
) -> tuple[Sighting, ...]:
    """Things come nearest first."""
    nearest: dict[str, Point] = {}
    counts: defaultdict[str, int] = defaultdict(int)
    for what, count, point in things:
        nearest.setdefault(what, point)
        counts[what] += count
    places = ((what, round(senses.distance(point)), cell_of(point)) for what, point in nearest.items())
    return tuple(
        Sighting(what=what, count=counts[what], distance=distance, at=cell, reachable=reach.get(cell))
        for what, distance, cell in places
    )


def _threats(senses: Senses, monsters: Sequence[Creature]) -> tuple[Sighting, ...]:
    """Those behind blocks and those that are calm are counted apart. They come nearest first."""
    groups: defaultdict[tuple[str, bool, bool], list[Creature]] = defaultdict(list)
    for each in monsters:
        calm = not is_hostile_now(each, senses.time)
        groups[each.label, not each.visible, calm].append(each)
    return tuple(
        _with_direction(senses, label, group[0].position).model_copy(
            update={"count": len(group), "hidden": hidden, "calm": calm}
        )
        for (label, hidden, calm), group in groups.items()
    )


def _with_direction(senses: Senses, what: str, point: Point) -> Sighting:
    distance, direction = round(senses.distance(point)), compass(senses.position, point)
    return Sighting(what=what, count=1, distance=distance, at=cell_of(point), direction=direction)


def _building(site: Site, senses: Senses) -> Building:
    grown = (each for each in senses.creatures if site.blueprint == PEN and each.kind in FOODS and not each.baby)
    return Building(
        blueprint=site.blueprint,
        distance=math.ceil(site.distance(senses.position)),
        at=site.inside or site.low,
        shell_done=site.shell_done,
        lacking=site.lacking,
        plants=site.plants,
        beds=site.beds,
        livestock=Counter(each.kind for each in grown if site.distance(each.position) == 0),
    )


def _goal(book: Book, senses: Senses, stations: set[str], text: str, count: int) -> Goal | None:
    try:
        way = whole_plan(book, resolve(book, text), count, senses.inventory, stations=stations)
    except UnknownName:
        return None
    step = first_step(book, way)
    return Goal(item=way.item, step=step) if step else None
