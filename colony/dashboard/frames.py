"""Who was where at a tick. Nothing is folded for it: each part is a resident's latest event of one kind."""

from colony.dashboard.index import Index
from colony.dashboard.models import Birth, Card, Frame, Mob, Passing
from colony.ledger import events
from node_bridge.types import OVERWORLD
from primitives.base.words import clipped

_SHOWN = (
    *("born", "joined", "position", "vitals", "items", "decision"),
    *("action", "diary", "slept", "disconnected", "death"),
)


def frame_at(index: Index, seq: int, tick: int, time: int) -> Frame:
    names = [name for name in index.actors("joined") if index.latest("joined", name, seq) >= 0]
    seqs = sorted({index.latest(kind, name, seq) for name in names for kind in _SHOWN} - {-1})
    cards = {name: _blank(name) for name in names}
    for event in index.read(seqs):
        _show(cards[event.actor or ""], event)
    named = index.read_all(events.LeaderNamed, index.find(["leader"], until=seq))
    leaders = {each.team: each.leader for each in named}.values()
    for card in cards.values():
        card.leader = card.name in leaders and card.state != "dead"
    seen = list(index.read_all(events.Mobs, index.find(["mobs"], until=seq, last=1)))
    mapped = seen[0].dimension if seen else OVERWORLD
    return Frame(tick=tick, seq=seq, time=time, dimension=mapped, residents=list(cards.values()), mobs=_mobs(seen))


def _mobs(sightings: list[events.Mobs]) -> list[Mob]:
    return [
        Mob(id=number, kind=kind, at=(x, y, z), hostile=hostile)
        for seen in sightings
        for hostile, kinds in ((False, seen.animals), (True, seen.monsters))
        for kind, creatures in kinds.items()
        for number, x, y, z in creatures
    ]


def _blank(name: str) -> Card:
    return Card(
        name=name,
        state="alive",
        position=(0, 0, 0),
        dimension=OVERWORLD,
        health=20,
        food=20,
        inventory={},
        doing="",
        reason="",
        source="",
        status=None,
        outcome="",
        diary="",
        seqs={},
    )


def _show(card: Card, event: events.Event) -> None:
    card.seqs[event.kind] = event.seq
    present = card.state in ("alive", "asleep")
    match event:
        case events.Whereabouts():
            card.position, card.dimension = event.position, event.dimension
        case events.Joined() if card.state != "dead":
            card.position, card.dimension, card.state = event.position, event.dimension, "alive"
        case events.Vitals() if card.state != "dead":
            card.health, card.food = event.health, event.food
        case events.Items():
            card.inventory = event.inventory
        case events.Decided() if present:
            card.doing, card.reason = clipped(str(event.call), 200), clipped(event.reason, 500)
            card.source, card.state = event.source, "alive"
        case events.Acted():
            card.status, card.outcome = event.outcome.status, clipped(event.outcome.message, 500)
            card.state = "alive" if present else card.state
        case events.Diary():
            card.diary = clipped(event.text, 1000)
        case events.Slept() if present:
            card.state = "asleep"
        case events.Disconnection() if present:
            card.state, card.doing, card.reason = "away", clipped(event.reason, 200), ""
        case events.Born():
            card.birth = Birth(tick=event.tick, parents=list(event.parents), generation=event.generation)
        case events.Death():
            card.death = Passing(tick=event.tick, of_age=event.damage == "old_age")
            card.state, card.doing, card.reason, card.health = "dead", clipped(event.message, 200), "", 0
