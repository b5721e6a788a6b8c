"""Writes down each change to what one resident holds, and to the container it has open, as the server shows it.

The amounts are differences between snapshots, so they always add up. The reason is what the body did last.
"""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Literal

from colony.ledger import events as entries
from colony.resident.colony_state import ColonyState
from colony.resident.recording import campfires
from colony.resident.recording.facts import spill
from node_bridge.bot import events as news
from node_bridge.bot.body import Body
from node_bridge.bot.history import Exchange
from node_bridge.bot.senses import Senses, Stack, Window, cell_of
from node_bridge.types import Cell
from primitives.contract.context import Context
from primitives.knowledge.archery import ARROWS
from primitives.knowledge.livestock import FODDER
from primitives.steps.pockets import OUTSIDE

_RESULT = 0
_GOODS = 2
"""In a villager's window, after the two slots for the price."""
_SLOT_TICKS = 3
"""A server announces a pickup first, and the slot that it filled within this long."""
_DEEDS = (
    "click",
    "use_block",
    "scaffold",
    "use_item",
    "use_on",
    "consume",
    "dig",
    "strike",
    "shoot",
    "touch",
    "cast",
    "sign_book",
)
_OTHER_GEAR = ("fishing_rod", "flint_and_steel", "bow", "shield")
_SET_DOWN: dict[str, Literal["placed", "scaffolded"]] = {"placed": "placed", "scaffolded": "scaffolded"}


class ItemRecorder:
    """Use within `keeping()`. `running` gives the action under way."""

    def __init__(self, body: Body, state: ColonyState, running: Callable[[], Context | None]) -> None:
        self._body, self._running, self._book = body, running, state.book
        self._ledger, self._known = state.ledger, state.provenance
        self._senses = body.senses
        self._cause: int | None = None
        self._effects_seen = 0
        self._deed: Exchange | None = None
        self._in_hand: str | None = None
        self._unseen: list[news.Pickup] = []
        self._unbooked: list[news.Pickup] = []
        """Pickups wait for the end of a dig: what a broken chest spills can be picked up before the break is known."""
        self._used: Cell | None = None
        self._open: entries.Contents | None = None
        self._inside: Counter[str] = Counter()
        """What the open container shows. A furnace's differs from its last entry by what it has smelted since."""
        self._dead = False

    @contextlib.contextmanager
    def keeping(self) -> Iterator[None]:
        if self._body.name not in self._known.held and _possessions(self._senses):
            self.take_stock("kit")
        with self._body.overhearing(self._overhear), self._body.listening(self._hear):
            yield

    @contextlib.contextmanager
    def carrying_out(self, decision: int) -> Iterator[None]:
        self._cause, self._effects_seen = decision, 0
        try:
            yield
        finally:
            self._note_placings()
            self._cause = None

    def take_stock(self, reason: entries.Reason) -> None:
        """At a login: whatever differs from the last entry."""
        self._write(reason, _difference(_possessions(self._senses), self._held))

    @property
    def _held(self) -> Mapping[str, int]:
        return self._known.held.get(self._body.name, {})

    @property
    def _containers(self) -> Mapping[Cell, entries.Contents]:
        return self._known.containers[self._body.dimension]

    def _hear(self, event: news.Event) -> None:
        name = self._body.name
        match event:
            case news.Pickup() if event.by == name and not self._dead:
                self._unseen.append(event)
                self._unbooked.append(event)
                if self._body.doing not in ("dig", "cast"):
                    self._book_pickups()
            case news.Died():
                self._book_pickups()
                self._close()
                self._dead, self._unseen = True, []
                if self._held:
                    self._write("died", _difference({}, self._held), tick=event.tick, at=cell_of(event.position))
            case news.Gone():
                self._book_pickups()
                self._close()
            case news.DimensionChanged():
                self._open = self._used = None

    def _book_pickups(self) -> None:
        body, pickups, self._unbooked = self._body, self._unbooked, []
        for pickup in pickups:
            at, count = cell_of(pickup.position), pickup.count
            for cooked, taken in campfires.came_off(self._book, self._containers, pickup.item, count, at, pickup.tick):
                self._record(cooked)
                self._record(taken)
                count += taken.changes[pickup.item]
                self._write("taken", _difference({}, taken.changes), tick=pickup.tick, at=taken.at, source=taken.block)
            for lot in self._known.origins(pickup.item, count, at, pickup.tick, body.name, body.dimension):
                changes = {pickup.item: lot.count}
                self._write(lot.reason, changes, tick=pickup.tick, at=at, source=lot.source, other=lot.other)

    def _overhear(self, exchange: Exchange) -> None:
        self._note_placings()
        before, senses = self._senses, exchange.senses
        if exchange.op in _DEEDS:
            self._deed, self._in_hand = exchange, before.held
        if exchange.op == "use_block":
            ctx = self._running()
            self._used = (ctx and ctx.container) or exchange.args["cell"]
        elif exchange.op == "touch" and before.held == "shears" and (sheep := before.creature(exchange.args["id"])):
            self._known.sheared(cell_of(sheep.position), senses.tick, senses.dimension)
        elif exchange.op == "cast" and exchange.answer and (drop := exchange.answer.get("drop")):
            self._known.fished(drop["item"], drop["count"], senses.cell, senses.tick, senses.dimension)
        elif exchange.op == "dig" and exchange.answer and (block := exchange.answer["broke"]):
            self._record(entries.BlockChanged(tick=senses.tick, change="broke", block=block, at=exchange.args["cell"]))
            if spilled := spill(self._containers.get(exchange.args["cell"]), senses.tick):
                self._record(spilled)
        self._book_pickups()
        self._senses = senses
        self._dead &= exchange.op != "respawn"
        if senses is not before and senses.health > 0 and not self._dead:
            built = exchange.op == "scaffold" and exchange.answer and exchange.answer["confirmed"]
            self._balance(before, before.held if built else None)

    def _note_placings(self) -> None:
        ctx = self._running()
        if ctx is None or self._cause is None:
            return
        for effect in ctx.effects[self._effects_seen :]:
            if (change := _SET_DOWN.get(effect.kind)) and effect.what and effect.at:
                self._record(entries.BlockChanged(tick=ctx.senses.tick, change=change, block=effect.what, at=effect.at))
            elif effect.kind == "picked" and effect.what and effect.at:
                self._known.picked(effect.what, effect.at, ctx.senses.tick, ctx.dimension)
        self._effects_seen = len(ctx.effects)

    def _balance(self, before: Senses, set_down: str | None) -> None:
        """A block that was `set_down` is gone, though a pickup of its kind in the same jump may hide that."""
        senses = self._senses
        changes = _difference(_possessions(senses), self._held)
        self._unseen = [
            pickup
            for pickup in self._unseen
            if changes.get(pickup.item, 0) < 0 and senses.tick <= pickup.tick + _SLOT_TICKS
        ]
        for pickup in self._unseen:
            changes[pickup.item] = min(-(pickup.item == set_down), changes[pickup.item] + pickup.count)
        changes = {item: change for item, change in changes.items() if change}
        if senses.window and not (senses.window.is_crafting_table or senses.window.is_merchant) and self._used:
            changes = self._tend(self._used, senses.window, changes)
        else:
            self._close()
        changes = self._roast(changes)
        for reason, share in self._explain(changes, before) if changes else ():
            ctx = self._running()
            if reason == "dropped" and ctx and ctx.recipient:
                self._write("given", share, other=ctx.recipient)
            elif share:
                self._write(reason, share)

    def _roast(self, changes: dict[str, int]) -> dict[str, int]:
        """Books what went onto a campfire, and gives the other changes."""
        hand, cell = self._in_hand or "", self._used
        clicked = self._deed and self._deed.op == "use_block" and changes.get(hand, 0) < 0
        ctx = self._running()
        if not (clicked and cell and ctx and cell == ctx.campfire):
            return changes
        self._write("stored", {hand: changes[hand]}, at=cell, source=campfires.CAMPFIRE)
        self._record(campfires.put_on(self._containers.get(cell), cell, {hand: -changes[hand]}, self._senses.tick))
        return _difference(changes, {hand: changes[hand]})

    def _explain(self, changes: dict[str, int], before: Senses) -> Iterator[tuple[entries.Reason, dict[str, int]]]:
        def part(items: Iterable[str | None]) -> dict[str, int]:
            return {item: changes.pop(item) for item in list(items) if item is not None and item in changes}

        for grant in ("kit", "aid"):
            due = self._known.granted[self._body.name, grant]
            if share := {item: min(n, changes[item]) for item, n in due.items() if changes.get(item, 0) > 0}:
                changes = _difference(changes, share)
                yield grant, share
        op, hand = self._deed.op if self._deed else None, self._in_hand
        slots = [click.slot for click in self._deed.args["clicks"]] if self._deed and op == "click" else []
        spent = self._book.items.get(hand or "") if changes.get(hand or "", 0) < 0 else None
        if OUTSIDE in slots:
            yield "dropped", part(item for item, change in changes.items() if change < 0)
        elif slots == [_GOODS] and self._senses.window and self._senses.window.is_merchant:
            yield "traded", part(changes)
        elif slots == [_RESULT] and not self._open and changes and min(changes.values()) < 0 < max(changes.values()):
            yield "crafted", part(changes)
        elif op == "shoot":
            yield "used", part(arrow for arrow in ARROWS if changes.get(arrow, 0) < 0)
        elif spent and op == "consume" and spent.food:
            yield "eaten", part([hand, spent.food.leaves])
        elif spent and op == "touch" and (hand == "lead" or hand in FODDER):
            # A lead falls to the ground again when the animal is let go.
            yield "dropped" if hand == "lead" else "used", part([hand])
        elif (spent and (op == "use_item" or (op == "use_block" and spent.name.endswith("_bucket")))) or (
            spent and op in ("use_on", "touch", "consume", "sign_book") and not self._wears(spent.name)
        ):
            yield "used", part(changes)
        elif spent and op in ("use_block", "scaffold") and not self._wears(spent.name):
            yield "placed", part([hand])
        gear = dict.fromkeys((before.held, hand, *before.worn))
        yield "worn_out", part(item for item in gear if item and changes.get(item) == -1 and self._wears(item))
        yield "unexplained", changes

    def _wears(self, item: str) -> bool:
        known = self._book.items.get(item)
        return bool(known and (known.tool or known.weapon or known.wear)) or item in _OTHER_GEAR

    def _tend(self, cell: Cell, window: Window, changes: dict[str, int]) -> dict[str, int]:
        """Books what went into an open container or came out of it, and gives the other changes."""
        furnace, inside = window.is_furnace, _count(window.slots)
        if self._open is None or self._open.at != cell:
            self._close()
            block = "furnace" if furnace else "chest"
            self._open = self._containers.get(cell) or entries.Contents(tick=0, at=cell, items={}, block=block)
            self._inside = inside
            if cell not in self._containers or inside != self._open.items:
                self._write_contents(self._own_doing(), _difference(inside, self._open.items))
        if self._deed is None or self._deed.op != "click":
            moved = {}
        elif furnace:
            moved = changes  # Fuel may be burnt before any snapshot shows it.
        else:
            shown = _difference(inside, self._inside)
            moved = {item: n for item, n in changes.items() if n * shown.get(item, 0) < 0}
        if stored := {item: n for item, n in moved.items() if n < 0}:
            self._write("stored", stored, at=cell, source=self._open.block)
            self._write_contents("stored", _difference({}, stored))
        self._inside = inside
        if taken := {item: n for item, n in moved.items() if n > 0}:
            self._catch_up(inside + Counter(taken))
            self._write_contents("taken", _difference({}, taken))
            self._write("taken", taken, at=cell, source=self._open.block)
        return _difference(changes, moved)

    def _own_doing(self, inside: Mapping[str, int] | None = None) -> entries.Stowing:
        """A furnace has smelted if it holds more only of what can be made of what it has less of."""
        if self._open is None or self._open.block != "furnace":
            return "found"
        changes = _difference(self._inside if inside is None else inside, self._open.items)
        made: Counter[str] = Counter()
        for item, change in changes.items():
            made.update({recipe.result: max(0, -change) for recipe in self._book.cooking_of(item)})
        return "smelted" if changes and all(n <= made[item] for item, n in changes.items()) else "found"

    def _catch_up(self, inside: Mapping[str, int]) -> None:
        if self._open and (changes := _difference(inside, self._open.items)):
            self._write_contents(self._own_doing(inside), changes)

    def _close(self) -> None:
        self._catch_up(self._inside)
        self._open = None

    def _write_contents(self, reason: entries.Stowing, changes: dict[str, int]) -> None:
        if last := self._open:
            items = _sum(last.items, changes)
            self._open = entries.Contents(
                tick=self._senses.tick, at=last.at, block=last.block, reason=reason, changes=changes, items=items
            )
            self._record(self._open)

    def _write(self, reason: entries.Reason, changes: dict[str, int], **details: Any) -> None:
        details = {"tick": self._senses.tick, "at": self._senses.cell} | details
        if (ctx := self._running()) and ctx.meant and ctx.meant.item in changes:
            details["stack"] = ctx.meant.model_copy(update={"text": ()})
        self._record(entries.Items(reason=reason, changes=changes, inventory=_sum(self._held, changes), **details))

    def _record(self, fact: entries.Event) -> None:
        fact.actor, fact.cause, fact.dimension = self._body.name, self._cause, self._body.dimension
        self._ledger.record(fact)


def _count(slots: Iterable[Stack | None]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for stack in filter(None, slots):
        counts[stack.item] += stack.count
    return counts


def _possessions(senses: Senses) -> Counter[str]:
    """Also what is worn, on the cursor, in a crafting grid or laid out as a price, but not what those would yield."""
    table = senses.window.slots if senses.window and senses.window.is_crafting_table else ()
    price = senses.window.slots[:_GOODS] if senses.window and senses.window.is_merchant else ()
    return _count((*senses.slots[_RESULT + 1 :], *table[_RESULT + 1 :], *price, senses.cursor))


def _sum(first: Mapping[str, int], second: Mapping[str, int]) -> dict[str, int]:
    return {item: n for item in {**first, **second} if (n := first.get(item, 0) + second.get(item, 0))}


def _difference(now: Mapping[str, int], then: Mapping[str, int]) -> dict[str, int]:
    return {item: n for item in {**then, **now} if (n := now.get(item, 0) - then.get(item, 0))}
