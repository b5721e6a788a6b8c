"""Events in words, with repeats folded."""

from collections.abc import Collection, Iterable, Mapping

from colony.dashboard.explain import explainable
from colony.dashboard.index import Index
from colony.dashboard.models import Line, Lines
from colony.ledger import events
from node_bridge.bot.senses import cell_of
from primitives.base.dimensions import unless_overworld
from primitives.base.words import at, clipped, counted, quoted

_PLACED = ("block", "position", "joined", "contents", "enclosure", "killed", "bred", "worked")
_LONGEST = 2000
_REPEAT_TICKS = 2400
"""The same thing again within two game minutes is a repeat."""
_MOST_FOLDED = 2000
_ENVELOPE = set(events.Entry.model_fields) | {"kind"}


def line_of(event: events.Event) -> Line:
    return Line(
        seq=event.seq,
        tick=event.tick,
        actor=event.actor,
        kind=event.kind,
        text=clipped(_words(event) + (unless_overworld(event.dimension) if event.kind in _PLACED else ""), _LONGEST),
        to=event.to if isinstance(event, events.Speech | events.Transfer) else None,
        why=explainable(event),
    )


def latest_lines(index: Index, kinds: Collection[str], actor: str | None, until: int, limit: int) -> Lines:
    seqs = index.find(kinds, actor, until=until, last=min(limit * 10, _MOST_FOLDED))
    return Lines(lines=folded(map(line_of, index.read(seqs)))[-limit:], total=index.count(kinds, actor, until=until))


def folded(lines: Iterable[Line]) -> list[Line]:
    """A run of repeats stands where its last one does, whatever came between."""
    kept: dict[int, Line] = {}
    latest: dict[tuple[str | None, ...], Line] = {}
    for line in lines:
        key = (line.actor, line.kind, line.text, line.to)
        if (before := latest.get(key)) and line.tick - before.tick <= _REPEAT_TICKS:
            line.times += kept.pop(before.seq).times
        kept[line.seq] = latest[key] = line
    return list(kept.values())


def _words(event: events.Event) -> str:
    """What follows the actor's name."""
    match event:
        case events.Speech() | events.Diary() | events.ViewShown():
            return event.text
        case events.BlockChanged():
            return f"{event.change} {event.block} at {at(event.at)}"
        case events.Decided():
            return f"chose {event.call}" + f": {event.reason}" * bool(event.reason)
        case events.Acted(outcome=outcome):
            doubts = "".join(f" {line}" for line in event.untruth_lines)
            code = f" ({outcome.code})" * bool(outcome.code)
            return f"{clipped(str(event.call), 200)} {outcome.status}{code}: {outcome.message}{doubts}"
        case events.SurroundingsKept():
            return f"had its surroundings at {at(event.surroundings.last.cell)} recorded"
        case events.Items():
            about = [event.reason.replace("_", " "), event.source, event.other]
            return f"{_signed(event.changes)} ({', '.join(filter(None, about))})"
        case events.Vitals():
            return f"health {round(event.health, 1):g}, food {event.food}"
        case events.Whereabouts():
            return f"was at {at(cell_of(event.position))}"
        case events.Joined():
            return f"joined at {at(cell_of(event.position))}"
        case events.Experience():
            return f"had {event.points} points of experience, level {event.level}"
        case events.Contents():
            return f"{_signed(event.changes)} in the {event.block} at {at(event.at)} ({event.reason})"
        case events.Enclosure():
            return _room(event)
        case events.Hurt():
            return f"was hurt by {event.by or event.damage}"
        case events.Killed():
            return f"killed a {event.creature} at {at(event.at)}"
        case events.Born():
            return f"was born to {' and '.join(event.parents)}, in generation {event.generation}"
        case events.Wrote():
            return f"wrote the book {quoted(event.title)}, of {event.characters} characters"
        case events.Read():
            return f"read {quoted(event.title)}, by {event.author}"
        case events.Bred():
            return f"bred a {event.creature} at {at(event.at)}"
        case events.Worked():
            return f"worked the {event.block} at {at(event.at)}, which moved the {event.moved} at {at(event.moved_at)}"
        case events.Lag():
            return f"The server ran {event.ticks} ticks in {event.seconds:g} s"
        case events.Transfer():
            return f"gave {event.count} {event.item} to {event.to}"
        case events.Ate():
            return f"ate {event.item}"
        case events.Slept():
            return "went to sleep"
        case events.Death() | events.Alerted() | events.Limit() | events.Unreadable():
            return event.message
        case events.Disconnection():
            return f"was disconnected: {event.reason}"
        case events.Undecided():
            return f"gave no decision: {event.why}" + f". {event.detail}" * bool(event.detail)
        case events.Usage():
            price = "no known price" if event.cost_usd is None else f"${event.cost_usd:.4f}"
            tokens = f"{event.input_tokens:,} tokens in, {event.output_tokens:,} out"
            return f"asked {event.model} for a {event.purpose}: {tokens}, {price}" + f"; {event.error}" * bool(
                event.error
            )
        case events.JobChanged():
            change = f"supplied with {event.moved}" if event.change == "supplied" else event.change.replace("_", " ")
            job = f"job {event.job}, {event.count} {event.item} for {event.requester}"
            return f"{job}: {change}" + f" ({event.why})" * bool(event.why)
        case events.PledgeChanged():
            pledge = f"{event.by}'s pledge of {event.count} {event.item} on job {event.job}: {event.change}"
            return pledge + f" to {event.to}" * bool(event.to) + f" ({event.why})" * bool(event.why)
        case events.Voted():
            return f"voted for {event.candidate} to lead"
        case events.LeaderNamed():
            how = f"{event.how.replace('_', ' ')} by {', '.join(event.by)}"
            return f"{event.leader} is the leader, {how}" if event.leader else "died in office, and nobody leads"
        case events.Plea():
            return (
                f"pleaded, and drew {event.draw:.2f} against {event.chance:.2f}: {'aid' if event.granted else 'none'}"
            )
        case events.Intervention():
            return f"{ {'aid': 'Outside aid', 'rule': 'Rule of life'}.get(event.purpose, 'Set-up') }: /{event.command}"
        case events.GoalMet():
            return f"The goal{f' of {event.team}' if event.team else ''} was met: {event.goal}"
        case events.Announced():
            return f"News for {event.actor}: {event.text}"
        case events.Manifest():
            return f"The run began, on {event.server} (Minecraft {event.mc_version})"
        case events.Resumed():
            return f"The run was resumed from its save at event {event.saved_seq}"
        case events.Ended():
            return f"The run ended: {event.why.replace('_', ' ')}" + f". {event.detail}" * bool(event.detail)
    return clipped(event.model_dump_json(exclude=_ENVELOPE), 200)


def _room(room: events.Enclosure) -> str:
    if not room.enclosed:
        return f"The room at {at(room.at)} is no longer enclosed"
    furniture = {"bed": len(room.beds), "chest": len(room.chests), "furnace": len(room.furnaces)}
    return (
        f"A {'lit' if room.lit else 'dark'} room of {room.cells} cells at {at(room.at)}; "
        f"residents placed {room.placed} of its {room.walls} wall blocks. "
        f"It holds {counted({name: n for name, n in furniture.items() if n})}"
    )


def _signed(changes: Mapping[str, int]) -> str:
    return ", ".join(f"{change:+} {item}" for item, change in changes.items()) or "no change"
