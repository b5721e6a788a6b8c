"""The ledger's facts, from the server's news and from what it confirmed of an action."""

from collections.abc import Iterator

from colony.ledger import events as entries
from colony.resident.recording.culture import facts_of_culture
from node_bridge.bot import events as news
from node_bridge.bot.senses import cell_of
from primitives.base.outcome import Effect


def fact_of_news(name: str, event: news.Event) -> entries.Event | None:
    tick = event.tick
    match event:
        case news.Vitals():
            return entries.Vitals(tick=tick, actor=name, health=event.health, food=event.food)
        case news.Experience():
            return entries.Experience(tick=tick, actor=name, level=event.level, points=event.points)
        case news.Pulse() | news.Stride():
            x, y, z = (round(n, 3) for n in event.position)
            return entries.Whereabouts(tick=tick, actor=name, time=event.time, position=(x, y, z))
        case news.Hurt():
            return entries.Hurt(tick=tick, actor=name, damage=event.cause, by=event.by)
        case news.Killed() if event.by == name:
            return entries.Killed(tick=tick, actor=name, creature=event.mob, at=cell_of(event.position))
        case news.Bed(asleep=True):
            return entries.Slept(tick=tick, actor=name, at=event.at)
        case news.Died():
            # A server that is not vanilla may say only "You died".
            words = event.message if name in event.message else f"{name}: {event.message}"
            return entries.Death(tick=tick, actor=name, damage=event.cause, message=words)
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


def facts_of_action(acted: entries.Acted) -> Iterator[entries.Event]:
    effects = acted.outcome.effects
    for fact in (*(_fact_of_effect(effect, acted.tick) for effect in effects), *facts_of_culture(effects, acted.tick)):
        if fact:
            fact.actor, fact.cause = acted.actor, acted.seq
            yield fact


def spill(last: entries.Contents | None, tick: int) -> entries.Contents | None:
    """Of a container that was broken, if the colony knew of one there."""
    if last is None:
        return None
    changes = {item: -count for item, count in last.items.items()}
    return entries.Contents(tick=tick, at=last.at, block=last.block, reason="spilled", changes=changes, items={})


def _fact_of_effect(effect: Effect, tick: int) -> entries.Event | None:
    match effect:
        case Effect(kind="gave", what=str(item), count=int(count), to=str(to)):
            return entries.Transfer(tick=tick, to=to, item=item, count=count)
        case Effect(kind="ate", what=str(item)):
            return entries.Ate(tick=tick, item=item)
        case Effect(kind="said", what=str(text)):
            return entries.Speech(tick=tick, text=text, to=effect.to)
    return None
