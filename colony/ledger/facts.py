"""The ledger's facts, from the server's news and from what it confirmed of an action."""

from collections import Counter
from collections.abc import Iterable, Iterator

from colony.ledger import events as entries
from colony.ledger.surroundings import Opened
from node_bridge import events as news
from node_bridge.senses import Senses
from primitives.outcome import Effect

_SIGNS = {"gained": 1, "lost": -1}


def fact_of_news(name: str, event: news.Event) -> entries.Event | None:
    tick = event.tick
    match event:
        case news.Vitals():
            return entries.Vitals(tick=tick, actor=name, health=event.health, food=event.food)
        case news.Experience():
            return entries.Experience(tick=tick, actor=name, level=event.level, points=event.points)
        case news.Pulse():
            return entries.Whereabouts(tick=tick, actor=name, time=event.time, position=event.position)
        case news.Bed(asleep=True):
            return entries.Slept(tick=tick, actor=name)
        case news.Died():
            return entries.Death(tick=tick, actor=name, damage=event.cause, message=event.message)
        case news.Unreadable():
            loss = "Other slots may look empty" if event.salvaged else "What it said is lost"
            message = (
                f"{name} could not read the server's {event.packet} packet, most likely for an item with a component "
                f"that Mineflayer does not know. {loss}. Keep such items away from {name}."
            )
            return entries.Unreadable(tick=tick, actor=name, packet=event.packet, message=message)
        case news.Gone():
            return entries.Disconnection(tick=tick, actor=name, reason=event.reason)
    return None


def facts_of_action(acted: entries.Acted, senses: Senses, opened: Iterable[Opened]) -> Iterator[entries.Event]:
    effects = acted.outcome.effects
    facts = [_fact_of_effect(effect, acted.tick) for effect in effects]
    for reason, picked_up in (("picked_up", True), (acted.call.tool, False)):
        moved = (effect for effect in effects if effect.kind in _SIGNS and effect.picked_up == picked_up)
        if changes := {effect.what or "": _SIGNS[effect.kind] * (effect.count or 0) for effect in moved}:
            facts.append(entries.Items(tick=acted.tick, reason=reason, changes=changes, inventory=senses.inventory))
    for container in opened:
        items = sum((Counter({stack.item: stack.count}) for stack in container.last if stack), Counter[str]())
        facts.append(entries.Contents(tick=acted.tick, at=container.at, items=items))
    for fact in filter(None, facts):
        fact.actor, fact.cause = acted.actor, acted.seq
        yield fact


def _fact_of_effect(effect: Effect, tick: int) -> entries.Event | None:
    match effect:
        case Effect(kind="broke" | "placed" as change, what=str(block), at=tuple(cell)):
            return entries.BlockChanged(tick=tick, change=change, block=block, at=cell)
        case Effect(kind="gave", what=str(item), count=int(count), to=str(to)):
            return entries.Transfer(tick=tick, to=to, item=item, count=count)
        case Effect(kind="ate", what=str(item)):
            return entries.Ate(tick=tick, item=item)
        case Effect(kind="said", what=str(text)):
            return entries.Speech(tick=tick, text=text, to=effect.to)
    return None
