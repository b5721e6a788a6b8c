"""How a resident who was born in the colony learns of its places, chests and blueprints: by sight, or from words."""

import itertools
from collections.abc import Iterable, Iterator

from node_bridge.bot.body import Body
from node_bridge.bot.vision import see_block
from primitives.base.dimensions import BY_PLAIN_NAME, PORTAL_NAMES
from primitives.base.geometry import UP, beside
from primitives.base.outcome import Effect
from primitives.base.words import at, quoted
from primitives.knowledge.blueprints.file import blueprint_names
from primitives.knowledge.containers import CONTAINERS, halves
from primitives.knowledge.directions import Mention, places_in, words_in
from primitives.knowledge.surroundings import SIGHT
from primitives.shared.own_knowledge import CHEST, Hearsay, OwnKnowledge, known_sites
from primitives.shared.places import LONGEST_NAME, MOST_PLACES, Places
from primitives.shared.sites import Site, Sites
from primitives.steps.naming import SURFACE, maybe_named, place_name, player_named
from recipes import Book

_MOST_HEARSAY = 16
_ARRIVED = 4
_STORES = frozenset({"chest", "chests", "barrel", "barrels"})


class Learning:
    """`sites` are the colony's, and `places` the resident's own. One without `knowledge` has nothing to learn."""

    def __init__(self, knowledge: OwnKnowledge | None, body: Body, book: Book, sites: Sites, places: Places) -> None:
        self._knows_all, self._knowledge = knowledge is None, knowledge or OwnKnowledge()
        self._body, self._book, self._sites, self._places = body, book, sites, places

    async def look(self) -> None:
        """Learns of what is in the line of sight, and settles what it was told about that."""
        if self._knows_all:
            return
        body, knowledge, dimension = self._body, self._knowledge, self._body.dimension
        sites = self._sites.of(dimension)
        for site in sites.near(body.senses.position, SIGHT):
            if not knowledge.has_seen(dimension, site) and await self._shows(site):
                knowledge.see(dimension, site.low)
                knowledge.tell(f"saw the {site.blueprint} at {at(site.inside or site.low)}")
            if knowledge.has_seen(dimension, site):
                knowledge.learn_blueprint(site.blueprint)
        for found in await body.find(CONTAINERS, SIGHT, sighted=CONTAINERS, each=32):
            if not knowledge.has_seen(dimension, found.cell):
                knowledge.tell(f"saw a {found.block.name} at {at(found.cell)}")
            for half in halves(found.cell, found.block):
                knowledge.see(dimension, half)
        for batch in sites.batches:
            near = not knowledge.has_seen(dimension, batch.cell) and body.senses.distance(batch.cell) <= SIGHT
            if near and (await see_block(body, batch.cell)).cell == batch.cell:
                knowledge.see(dimension, batch.cell)
        for told in [each for each in knowledge.hearsay if each.dimension == dimension]:
            await self._settle(told)

    async def _shows(self, site: Site) -> bool:
        """Its nearest part, or one of its corners."""
        eyes = beside(self._body.senses.cell, UP)
        x, y, z = (min(max(low, n), high) for low, n, high in zip(site.low, eyes, site.high, strict=True))
        corners = itertools.product((site.low[0], site.high[0]), (site.high[1],), (site.low[2], site.high[2]))
        for cell in ((x, y, z), *corners):
            if site.holds(eyes) or site.holds((await see_block(self._body, cell)).cell):
                return True
        return False

    async def _settle(self, told: Hearsay) -> None:
        knowledge, body = self._knowledge, self._body
        seen = known_sites(self._sites, knowledge, told=False)
        there = told.gap(body.senses.cell) <= _ARRIVED
        chests = [f.cell for f in await body.find(CONTAINERS, SIGHT, each=32)] if told.kind == CHEST else []
        chests = list(filter(told.means_chest, chests))
        found = any(map(told.means_site, seen.of(told.dimension).sites))
        if found or any(knowledge.has_seen(told.dimension, cell) for cell in chests) or (there and not told.kind):
            knowledge.hearsay.remove(told)
            # "house" now means the building itself.
            if told.name.rstrip(" 0123456789") == told.kind or not (told.has_height or there):
                self._forget(told.name)
            elif not told.has_height:
                self._places.of(told.dimension)[told.name] = (told.at[0], body.senses.cell[1], told.at[2])
        elif there and not chests and not any(map(told.means_site, self._sites.of(told.dimension).sites)):
            self._drop(told)
            knowledge.tell(f"found no {told.kind} at {at(told.at)}, whatever {quoted(told.source, 32)} says")
        elif told.name in seen.blueprints():
            self._drop(told)
            self._keep(told)

    def hear(self, text: str, source: str) -> None:
        """Words are a claim: they teach where to look, and never change what has been seen."""
        if self._knows_all:
            return
        knowledge, blueprints = self._knowledge, list(dict.fromkeys([*blueprint_names(), *self._sites.blueprints()]))
        learned = [name for name in _named(text, blueprints) if knowledge.learn_blueprint(name)]
        for mention in places_in(text):
            if (told := self._hearsay(mention, blueprints, source)) and not self._is_known(told) and self._keep(told):
                learned.append(told.name)
        if learned:
            knowledge.tell(
                f"learned of {', '.join(map(quoted, list(dict.fromkeys(learned))[:6]))} from {quoted(source, 32)}"
            )

    def read(self, effects: Iterable[Effect]) -> None:
        """From the books and signs that an action has read."""
        for effect in (effect for effect in effects if effect.kind == "read"):
            if effect.what and effect.what not in self._knowledge.books:
                self._knowledge.books.append(effect.what)
            self.hear(" ".join(effect.text), effect.what or "something written")

    def _hearsay(self, mention: Mention, blueprints: list[str], source: str) -> Hearsay | None:
        name, senses = place_name(mention.name)[: LONGEST_NAME - 8].strip(), self._body.senses
        if not name or name.casefold() == self._body.name.casefold() or player_named(self._book, senses, name):
            return None
        kind = CHEST if _STORES & set(name.split()) else next(_named(name, blueprints), None)
        thing = any(maybe_named(self._book, name, sort) for sort in ("block", "item", "mob"))
        if not kind and (thing or name in (*SURFACE, *PORTAL_NAMES, *BY_PLAIN_NAME)):
            name += " spot"  # So that go_to("sheep") still means the nearest sheep.
        cell = (mention.x, senses.cell[1] if mention.y is None else mention.y, mention.z)
        has_height = mention.y is not None
        return Hearsay(name=name, kind=kind, at=cell, has_height=has_height, dimension=senses.dimension, source=source)

    def _is_known(self, told: Hearsay) -> bool:
        seen = known_sites(self._sites, self._knowledge, told=False).of(told.dimension)
        named = (cell for name, cell in self._places.of(told.dimension).items() if name.startswith(told.name))
        return (
            any(map(told.means_site, seen.sites))
            or any(told.means_chest(chest.cell) for chest in seen.chests)
            or any(told.gap(cell) <= 1 for cell in named)
        )

    def _keep(self, told: Hearsay) -> bool:
        """Under a name that is free. The oldest hearsay makes room, and the resident's own places never do."""
        knowledge, places = self._knowledge, self._places.of(told.dimension)
        if knowledge.hearsay and (len(knowledge.hearsay) >= _MOST_HEARSAY or len(places.everywhere) >= MOST_PLACES):
            self._drop(knowledge.hearsay[0])
        if len(places.everywhere) >= MOST_PLACES:
            return False
        taken = (*places.everywhere, *known_sites(self._sites, knowledge, told=False).blueprints())
        names = itertools.chain([told.name], (f"{told.name} {n}" for n in itertools.count(2)))
        told.name = next(name for name in names if name not in taken)
        knowledge.hearsay.append(told)
        places[told.name] = told.at
        return True

    def _drop(self, told: Hearsay) -> None:
        self._knowledge.hearsay.remove(told)
        self._forget(told.name)

    def _forget(self, name: str) -> None:
        self._places.of(self._places.dimension_of(name)).pop(name, None)


def _named(text: str, blueprints: list[str]) -> Iterator[str]:
    words = f" {' '.join(words_in(text))} "
    return (name for name in blueprints if any(f" {name.replace('_', ' ')}{end} " in words for end in ("", "s")))
