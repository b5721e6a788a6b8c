"""Writes down each change to what one resident holds, as the server shows it.

The amounts are differences between snapshots, so they always add up. The reason is what the body did last.
"""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal

from colony.ledger import events as entries
from colony.resident.colony_state import ColonyState
from colony.resident.recording import campfires
from colony.resident.recording.amounts import difference, total
from colony.resident.recording.containers import OpenContainer
from colony.resident.recording.facts import spill
from colony.resident.recording.reasons import DEEDS, GOODS, RESULT, Deed, explain
from node_bridge.bot import events as news
from node_bridge.bot.body import Body
from node_bridge.bot.history import Exchange
from node_bridge.bot.senses import Senses, cell_of
from node_bridge.bot.stacks import Window, count_items
from node_bridge.types import Cell
from primitives.contract.context import Context

_SLOT_TICKS = 3
"""A server announces a pickup first, and the slot that it filled within this long."""
_SET_DOWN: dict[str, Literal["placed", "scaffolded"]] = {"placed": "placed", "scaffolded": "scaffolded"}


class ItemRecorder:
    """Use within `keeping()`. `running` gives the action under way."""

    def __init__(self, body: Body, state: ColonyState, running: Callable[[], Context | None]) -> None:
        self._body, self._running, self._book = body, running, state.book
        self._ledger, self._known = state.ledger, state.provenance
        self._senses = body.senses
        self._cause: int | None = None
        self._effects_seen = 0
        self._deed = Deed()
        self._unseen: list[news.Pickup] = []
        self._unbooked: list[news.Pickup] = []
        """Pickups wait for the end of a dig: what a broken chest spills can be picked up before the break is known."""
        self._used: Cell | None = None
        self._open: OpenContainer | None = None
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
        self._write(reason, difference(_possessions(self._senses), self._held))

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
                    self._write("died", difference({}, self._held), tick=event.tick, at=cell_of(event.position))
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
                self._write("taken", difference({}, taken.changes), tick=pickup.tick, at=taken.at, source=taken.block)
            for lot in self._known.origins(pickup.item, count, at, pickup.tick, body.name, body.dimension):
                changes = {pickup.item: lot.count}
                self._write(lot.reason, changes, tick=pickup.tick, at=at, source=lot.source, other=lot.other)

    def _overhear(self, exchange: Exchange) -> None:
        self._note_placings()
        before, senses = self._senses, exchange.senses
        if exchange.op in DEEDS:
            self._deed = Deed.of(exchange, before)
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
            if exchange.op == "click":  # The server has sent every slot again.
                self._unseen = [pickup for pickup in self._unseen if pickup.tick >= senses.tick]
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
        changes = difference(_possessions(senses), self._held)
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
        food = ctx.for_a_birth if (ctx := self._running()) and self._cause is not None else ()
        if share := {item: change for item, change in changes.items() if item in food}:
            changes = difference(changes, share)
            self._write("birth", share)
        for grant in ("kit", "aid"):
            due = self._known.granted[self._body.name, grant]
            if share := {item: min(n, changes[item]) for item, n in due.items() if changes.get(item, 0) > 0}:
                changes = difference(changes, share)
                self._write(grant, share)
        for reason, share in explain(self._book, changes, self._deed, before, senses.window) if changes else ():
            ctx = self._running()
            if reason == "dropped" and ctx and ctx.recipient:
                self._write("given", share, other=ctx.recipient)
            elif share:
                self._write(reason, share)

    def _roast(self, changes: dict[str, int]) -> dict[str, int]:
        """Books what went onto a campfire, and gives the other changes."""
        hand, cell = self._deed.hand or "", self._used
        clicked = self._deed.op == "use_block" and changes.get(hand, 0) < 0
        ctx = self._running()
        if not (clicked and cell and ctx and cell == ctx.container):
            return changes
        self._write("stored", {hand: changes[hand]}, at=cell, source=campfires.CAMPFIRE)
        self._record(campfires.put_on(self._containers.get(cell), cell, {hand: -changes[hand]}, self._senses.tick))
        return difference(changes, {hand: changes[hand]})

    def _tend(self, cell: Cell, window: Window, changes: dict[str, int]) -> dict[str, int]:
        if self._open is None or self._open.at != cell:
            self._close()
            self._open = OpenContainer(self._book, cell, window, self._containers.get(cell), self._stow, self._move)
        return self._open.tend(window, changes, clicked=self._deed.op == "click")

    def _close(self) -> None:
        if self._open:
            self._open.close()
        self._open = None

    def _stow(self, contents: entries.Contents) -> None:
        contents.tick = self._senses.tick
        self._record(contents)

    def _move(self, reason: entries.Reason, changes: dict[str, int], container: entries.Contents) -> None:
        self._write(reason, changes, at=container.at, source=container.block)

    def _write(self, reason: entries.Reason, changes: dict[str, int], **details: Any) -> None:
        details = {"tick": self._senses.tick, "at": self._senses.cell} | details
        if (ctx := self._running()) and ctx.meant and ctx.meant.item in changes:
            details["stack"] = ctx.meant.model_copy(update={"text": ()})
        self._record(entries.Items(reason=reason, changes=changes, inventory=total(self._held, changes), **details))

    def _record(self, fact: entries.Event) -> None:
        fact.actor, fact.cause, fact.dimension = self._body.name, self._cause, self._body.dimension
        self._ledger.record(fact)


def _possessions(senses: Senses) -> Counter[str]:
    """Also what is worn, on the cursor, in a crafting grid or laid out as a price, but not what those would yield."""
    table = senses.window.slots if senses.window and senses.window.is_crafting_table else ()
    price = senses.window.slots[:GOODS] if senses.window and senses.window.is_merchant else ()
    return count_items((*senses.slots[RESULT + 1 :], *table[RESULT + 1 :], *price, senses.cursor))
