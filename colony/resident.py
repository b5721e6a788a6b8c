"""One resident: view, decide, act, outcome. It waits for nobody else."""

import contextlib
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from colony.audit import contradictions
from colony.ledger import events as entries
from colony.ledger.file import Ledger
from colony.minds.mind import Mind
from colony.view import Deed, Neighbour, Sighting, View, creatures_seen, drops_seen
from node_bridge import events as news
from node_bridge.body import Body
from node_bridge.errors import Disconnected
from node_bridge.world import World
from primitives.claims import Claims
from primitives.meals import HUNGRY, next_meal
from primitives.outcome import Call, Effect, Outcome
from primitives.recipe_advice import craftable_now
from primitives.reflexes import reflex
from primitives.runner import Runner
from primitives.surroundings import landmarks
from recipes import Book

_RECENT = 8
# A refusal takes no game time, so without this a stubborn mind would hold the stepped clock for ever.
_PAUSE_TICKS = 10


@dataclass
class Commons:
    """What residents share. `world` is the embedded one, whose journal audits them; None on other servers."""

    book: Book
    ledger: Ledger
    world: World | None
    reflexes: bool = True
    claims: Claims = field(default_factory=Claims)
    doing: dict[str, str] = field(default_factory=dict)


class Resident:
    """Use within `present()`."""

    def __init__(self, body: Body, commons: Commons) -> None:
        self.name, self.body, self._commons = body.name, body, commons
        self._record = commons.ledger.record
        self._runner = Runner(body, commons.book, commons.claims)
        self._recent: deque[Deed] = deque(maxlen=_RECENT)
        self._going_on = True

    @contextlib.contextmanager
    def present(self) -> Iterator[None]:
        senses = self.body.senses
        self._record(entries.Joined(tick=senses.tick, actor=self.name, time=senses.time, position=senses.position))
        self._record(entries.Vitals(tick=senses.tick, actor=self.name, health=senses.health, food=senses.food))
        with self._runner.watching(), self.body.listening(self._hear):
            yield

    def stop(self) -> None:
        self._going_on = False
        self._runner.stop()

    async def live(self, mind: Mind) -> None:
        """Until stopped, dead or off the server."""
        with self.body.attended(), contextlib.suppress(Disconnected):
            while self._going_on:
                if await self.react():
                    continue
                view = await self.view()
                decision = await mind.decide(view)
                call = Call(tool=decision.tool, args=decision.args)
                if self._going_on:
                    done = await self.act(call, mind.name, decision.reason, view)
                    if done.outcome.ticks < 2:
                        await self.body.wait(_PAUSE_TICKS)
        self._commons.doing.pop(self.name, None)

    async def react(self) -> bool:
        """Acts on a reflex, if one is due, and says whether that helped."""
        call = reflex(self._commons.book, await self.body.look()) if self._commons.reflexes else None
        return call is not None and (await self.act(call, "reflex", "it cannot wait")).outcome.status == "done"

    async def view(self) -> View:
        book, senses = self._commons.book, await self.body.look()
        blocks = await landmarks(self.body, book)
        alerts = self._runner.alerts()
        for alert in alerts:
            self._record(entries.Alerted(tick=senses.tick, actor=self.name, code=alert.code, message=alert.message))
        advice, meal = next_meal(book, senses) if senses.food <= HUNGRY else ("", None)
        in_sight = {c.name: round(senses.distance(c.position)) for c in senses.creatures if c.name}
        others = [*in_sight, *(name for name in senses.players if name != self.name and name not in in_sight)]
        return View(
            name=self.name,
            time=senses.time,
            position=senses.cell,
            health=senses.health,
            food=senses.food,
            alerts=(*(alert.message for alert in alerts), *([f"You need food. {advice}"] if meal else [])),
            meal=meal,
            inventory=dict(senses.inventory),
            free_slots=senses.free_slots,
            creatures=creatures_seen(senses),
            blocks=tuple(Sighting(what=b.block.name, count=1, distance=round(b.distance), at=b.cell) for b in blocks),
            drops=drops_seen(senses, 24),
            craftable=tuple(craftable_now(book, senses.inventory)),
            neighbours=tuple(
                Neighbour(name=n, distance=in_sight.get(n), doing=self._commons.doing.get(n)) for n in others
            ),
            recent=tuple(self._recent),
        )

    async def act(self, call: Call, source: str, reason: str = "", view: View | None = None) -> entries.Acted:
        """Carries a call out, audits its outcome, and records both."""
        world, tick = self._commons.world, self.body.senses.tick
        cause = self._record(
            entries.Decided(
                tick=tick, actor=self.name, source=source, call=call, reason=reason, view=view and view.text()
            )
        )
        self._commons.doing[self.name] = " ".join(map(str, (call.tool, *call.args.values())))[:40]
        with self.body.attended():
            before = await world.witness(self.name) if world else None
            outcome = await self._runner.run(call)
            after = await world.witness(self.name, before.mark) if world and before else None
        acted = entries.Acted(
            tick=self.body.senses.tick,
            actor=self.name,
            cause=cause,
            call=call,
            outcome=outcome,
            contradictions=contradictions(self.name, call, outcome, before, after) if before and after else None,
        )
        self._record_facts(call, outcome, self._record(acted))
        self._recent.append(Deed(call=call, **outcome.model_dump(include={"status", "code", "message", "next_step"})))
        return acted

    def _record_facts(self, call: Call, outcome: Outcome, cause: int) -> None:
        senses = self.body.senses
        signs = {"gained": 1, "lost": -1}
        changes = {e.what or "": signs[e.kind] * (e.count or 0) for e in outcome.effects if e.kind in signs}
        facts = [_fact(effect) for effect in outcome.effects]
        if changes:
            facts.append(entries.Items(tick=0, reason=call.tool, changes=changes, inventory=senses.inventory))
        for fact in filter(None, facts):
            fact.tick, fact.actor, fact.cause = senses.tick, self.name, cause
            self._record(fact)

    def _hear(self, event: news.Event) -> None:
        tick, name = event.tick, self.name
        match event:
            case news.Vitals():
                self._record(entries.Vitals(tick=tick, actor=name, health=event.health, food=event.food))
            case news.Pulse():
                self._record(entries.Whereabouts(tick=tick, actor=name, time=event.time, position=event.position))
            case news.Bed(asleep=True):
                self._record(entries.Slept(tick=tick, actor=name))
            case news.Died():
                self._going_on = False
                self._record(entries.Death(tick=tick, actor=name, damage=event.cause, message=event.message))
            case news.Gone():
                self._going_on = False
                self._record(entries.Disconnection(tick=tick, actor=name, reason=event.reason))


def _fact(effect: Effect) -> entries.Event | None:
    match effect:
        case Effect(kind="broke" | "placed" as change, what=str(block), at=tuple(cell)):
            return entries.BlockChanged(tick=0, change=change, block=block, at=cell)
        case Effect(kind="gave", what=str(item), count=int(count), to=str(to)):
            return entries.Transfer(tick=0, to=to, item=item, count=count)
        case Effect(kind="ate", what=str(item)):
            return entries.Ate(tick=0, item=item)
        case Effect(kind="said", what=str(text)):
            return entries.Speech(tick=0, text=text, to=effect.to)
    return None
