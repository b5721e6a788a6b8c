"""A starvation: how much food the colony had, where, and which step to a meal was never taken."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal

from pydantic import BaseModel

from colony.analysis.accounts.larder import Larder
from colony.analysis.why.overview import Mention
from colony.ledger import events
from colony.ledger.surroundings import Bystander
from node_bridge.bot.senses import cell_of
from node_bridge.types import OVERWORLD, Cell, Location
from primitives.base.dimensions import title
from primitives.base.outcome import Call, call
from primitives.base.words import at, counted
from primitives.knowledge.meals import MEAT, best_food, is_food
from primitives.steps.name_types import MeansCreature, MeansItem
from primitives.toolset import Toolset
from recipes import Book

Holder = Literal["self", "ground", "container", "teammate"]
_LOAF = 3
_LAST_TRIES = 5


class FoodStore(BaseModel):
    """Food in one place, as last recorded. `points` are of hunger, of which a full resident has 20."""

    holder: Holder
    name: str
    at: Cell
    distance: int
    items: dict[str, int]
    points: int
    elsewhere: str | None = None
    """Its dimension, if the starved was in another. Then `distance` is 0."""

    @property
    def where(self) -> str:
        return f"at {at(self.at)}, " + (
            f"in {title(self.elsewhere)}" if self.elsewhere else f"{self.distance} blocks away"
        )


class Famine(BaseModel):
    """`tried` are the last calls that could have led to food, and `instead` the others, since it went hungry."""

    points: int
    stores: list[FoodStore]
    game: dict[str, int]
    missing_step: str
    missing_call: Call
    tried: list[Mention]
    instead: dict[str, int]


class Pantry:
    """Follows everybody's food, and one resident's efforts since it last went hungry."""

    def __init__(self, who: str, book: Book) -> None:
        self._who, self._book = who, book
        self._larder = Larder(book)
        self._carried = self._larder.carried
        self._positions: dict[str, Location] = {}
        self._seen: list[Bystander] = []
        self._tried: list[Mention] = []
        self._instead: Counter[str] = Counter()

    def add(self, event: events.Event) -> None:
        match event:
            case events.Items(reason="died"):
                pass  # What the starved carried is the heart of the matter.
            case events.Items() | events.Contents() | events.Intervention():
                self._larder.add(event)
            case events.Joined(actor=str(name)) | events.Whereabouts(actor=str(name)):
                self._positions[name] = event.dimension, cell_of(event.position)
            case events.Death(actor=str(name)) if name != self._who:
                self._carried.pop(name, None)
            case events.Alerted(code="hungry") | events.Ate() if event.actor == self._who:
                self._tried, self._instead = [], Counter()
            case events.Acted() if event.actor == self._who:
                self._add_action(event)

    def _add_action(self, acted: events.Acted) -> None:
        wish, outcome = acted.call, acted.outcome
        if kept := acted.surroundings:
            self._seen = kept.last.figures
            if outcome.code == "died":
                # By the end, the dead have spilt what they carried on the ground.
                self._carried[self._who], self._seen = kept.start.inventory, kept.start.figures
        tool = Toolset.built_in().called(wish.tool)
        item = str(tool.given(kept.arguments if kept else wish.args, MeansItem))
        edible = item in self._book.items and is_food(self._book, item)
        if tool.for_food or edible or (not tool.walks and str(tool.given(wish.args, MeansCreature)) in MEAT):
            self._tried = [*self._tried, Mention.of(acted, f"{wish}: {outcome.message}")][-_LAST_TRIES:]
        else:
            self._instead[wish.tool[:20]] += 1

    def famine(self) -> Famine:
        stores = sorted(
            self._stores(), key=lambda store: (store.holder != "self", bool(store.elsewhere), store.distance)
        )
        game = Counter(figure.kind for figure in self._seen if figure.kind in MEAT and not figure.baby)
        step, wish = self._missing(stores, game)
        return Famine(
            points=sum(store.points for store in stores),
            stores=stores,
            game=game,
            missing_step=step,
            missing_call=wish,
            tried=self._tried,
            instead=dict(self._instead.most_common()),
        )

    def _stores(self) -> Iterator[FoodStore]:
        here = self._positions.get(self._who, (OVERWORLD, (0, 0, 0)))
        places: list[tuple[Holder, str, Location, Mapping[str, int]]] = [
            ("self" if name == self._who else "teammate", name, self._positions.get(name, here), items)
            for name, items in self._carried.items()
        ]
        places += [("container", "a chest or furnace", cell, items) for cell, items in self._larder.containers.items()]
        places += [("ground", "the ground", (here[0], cell_of(f.at)), {f.item: f.count}) for f in self._seen if f.item]
        for holder, name, (dimension, cell), items in places:
            if food := self._larder.food(items):
                points = sum(
                    count * meal.points for item, count in food.items() if (meal := self._book.items[item].food)
                )
                distance, elsewhere = (
                    (round(math.dist(cell, here[1])), None) if dimension == here[0] else (0, dimension)
                )
                yield FoodStore(
                    holder=holder, name=name, at=cell, distance=distance, items=food, points=points, elsewhere=elsewhere
                )

    def _missing(self, stores: list[FoodStore], game: Counter[str]) -> tuple[str, Call]:
        """The first step of the shortest way to a meal."""
        who, store = self._who, next(iter(stores), None)
        food = best_food(self._book, store.items) if store else None
        if store and store.holder == "self":
            return f"Eating: {who} carried {counted(store.items)}.", call("eat", item=food)
        if (wheat := self._carried.get(who, {}).get("wheat", 0)) >= _LOAF:
            return f"Baking: {who} carried {wheat} wheat.", call("craft", item="bread")
        if store:
            where = store.where
            if store.holder == "ground":
                return f"Picking up: {food} lay {where}.", call("pick_up", item=food)
            if store.holder == "container":
                return f"Fetching: {food} was stored {where}.", call("take", item=food)
            return f"Sharing: {store.name} carried {food} {where}.", call("give", to=who, item=food)
        if game:
            return f"Hunting: {who} saw {counted(game)}.", call("collect", item=MEAT[next(iter(game))], count=1)
        return "Finding food: the colony had none, and no game was seen.", call("explore")
