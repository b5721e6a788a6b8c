"""An action's questions, motor jobs and news, in words. Only a failed action's are ever put into words."""

from collections.abc import Collection, Iterator
from typing import Any

from colony.ledger.surroundings import TraceLine
from node_bridge.bot import events as news
from node_bridge.bot.history import Exchange
from node_bridge.bot.senses import Senses, cell_of
from primitives.base.words import at, clipped, counted, listed
from primitives.contract.context import Context

IDLE = ("senses", "catch_up")
"""These only refresh the senses."""
_FIRST, _LAST = 20, 100


def trace_of(ctx: Context, exchanges: Collection[Exchange]) -> list[TraceLine]:
    """Of a long one, the beginning and the end."""
    lines, before = [], ctx.before
    begun = ctx.begun
    for exchange in exchanges:
        after = exchange.senses
        if exchange.op in IDLE:
            continue
        if check := _check(exchange):
            lines.append(TraceLine(tick=after.tick, sort="check", text=check))
            continue
        if begun is not None and before.tick >= begun:
            lines.append(TraceLine(tick=begun, sort="check", text="all checks passed"))
            begun = None
        lines.append(TraceLine(tick=after.tick, sort="step", text=_step(exchange, before)))
        lines += [TraceLine(tick=after.tick, sort="server", text=text) for text in _differences(before, after)]
        before = after
    targets = {exchange.args.get("goal", exchange.args).get("id") for exchange in exchanges}
    # A bot is told of every pickup and kill in sight, and most are other people's business.
    told = (
        e
        for e in ctx.events
        if not isinstance(e, news.Pickup | news.Killed) or e.entity in targets or e.by in ctx.people
    )
    lines += [TraceLine(tick=event.tick, sort="server", text=text) for event in told if (text := _news(event))]
    lines = _folded(sorted(lines, key=lambda line: line.tick))
    if (hidden := len(lines) - _FIRST - _LAST) > 1:
        lines[_FIRST:-_LAST] = [TraceLine(tick=lines[_FIRST].tick, sort="note", text=f"({hidden} lines not kept)")]
    return lines


def _folded(lines: list[TraceLine]) -> list[TraceLine]:
    runs: list[list[TraceLine]] = []
    for line in lines:
        if runs and runs[-1][0].text == line.text:
            runs[-1].append(line)
        else:
            runs.append([line])
    return [
        run[-1].model_copy(update={"text": f"{run[0].text} ({len(run)} times)"}) if run[1:] else run[0] for run in runs
    ]


def _check(exchange: Exchange) -> str | None:
    args, answer = exchange.args, exchange.answer
    match exchange.op:
        case "region" if args["low"] == args["high"]:
            return f"{at(args['low'])} is {answer['palette'][0]['name']}"
        case "region":
            return f"read the blocks from {at(args['low'])} to {at(args['high'])}"
        case "find":
            names = args["names"]
            sought = listed(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} other blocks"], "or")
            first = next(iter(answer["nearest"]), None)
            found = first and f"{answer['count']}, the nearest {first['block']['name']} at {at(first['cell'])}"
            return f"sought {sought} within {args['radius']}: {found or 'none'}"
        case "reachable":
            return f"a short walk leads to {sum(answer)} of {len(answer)} places"
        case "placed":
            return f"{at(args['cell'])} {'looks' if answer else 'does not look'} like somebody's work"
    return None


def _step(exchange: Exchange, before: Senses) -> str:
    args, answer = exchange.args, exchange.answer
    match exchange.op:
        case "travel":
            what = f"walk {_goal(args['goal'], before)}"
        case "dig":
            what = f"dig {at(args['cell'])}"
        case "scaffold":
            what = f"set {before.held} at {at(args['cell'])} to stand on"
        case "use_block":
            what = f"use {before.held or 'a bare hand'} on {at(args['cell'])}"
        case "click":
            what = f"click slot {clipped(', '.join(str(click.slot) for click in args['clicks']), 40)}"
        case "select":
            what = f"hold {exchange.senses.held or 'nothing'}"
        case "strike" | "touch":
            what = f"{exchange.op} {_thing(args['id'], before)}"
        case "wait":
            what = f"wait up to {args['ticks']} ticks" + (f" for {listed(args['until'], 'or')}" * bool(args["until"]))
        case op:
            what = op.replace("_", " ")
    match answer:
        case None:
            return f"{what}: cut short"
        case {"ended": "no_path", "nearest": nearest}:
            return f"{what}: no path{', shut in' * answer['enclosed']}; the search got as near as {at(nearest)}"
        case {"ended": "blocked", "place": cell}:
            return f"{what}: a block is needed at {at(cell)}"
        case {"ended": "blocked", "digs": cells}:
            return f"{what}: {listed(map(at, cells))} in the way"
        case {"ended": ended}:
            return f"{what}: {ended.replace('_', ' ')} at {at(exchange.senses.cell)}"
        case {"confirmed": False} if exchange.op == "wait":
            return what
        case {"confirmed": False} if exchange.op == "strike":
            return f"{what}: no blow landed"
        case {"answer": "undone"}:
            return f"{what}: UNDONE by the server"
        case {"broke": None} | {"confirmed": False} | {"answer": "none"}:
            return f"{what}: NOT CONFIRMED by the server"
    return what


def _goal(goal: dict[str, Any], senses: Senses) -> str:
    match goal["kind"]:
        case "near":
            return f"to within {goal['within']:g} of {at(goal['cell'])}"
        case "reach":
            others = len(goal["cells"]) - 1
            return f"into reach of {at(goal['cells'][0])}" + f" or {others} more" * bool(others)
        case "away":
            return f"away from {at(cell_of(goal['point']))}"
        case "creature" | "drop":
            return f"to {_thing(goal['id'], senses)}"
    return f"to {'the open sky' if goal['kind'] == 'sky' else goal['kind']}"


def _thing(entity: int, senses: Senses) -> str:
    if creature := senses.creature(entity):
        return f"{creature.label} at {at(cell_of(creature.position))}"
    if drop := senses.drop(entity):
        return f"{drop.count} {drop.item} at {at(cell_of(drop.position))}"
    return f"entity {entity}"


def _differences(before: Senses, after: Senses) -> Iterator[str]:
    if before.slots != after.slots:
        items = {**before.inventory, **after.inventory}
        changes = {item: change for item in items if (change := after.inventory[item] - before.inventory[item])}
        if changes:
            yield "inventory " + ", ".join(f"{change:+} {item}" for item, change in changes.items())
    if after.window and (not before.window or before.window.slots != after.window.slots):
        stacks = [f"{stack.count} {stack.item}" for stack in after.window.slots if stack]
        yield clipped(f"{'window holds' if before.window else 'window opened, with'} {listed(stacks)}", 160)
    elif before.window and not after.window:
        yield "window closed"


def _news(event: news.Event) -> str | None:
    match event:
        case news.Vitals():
            return f"health {round(event.health, 1):g}, food {event.food}"
        case news.Hurt():
            return f"hurt: {event.cause}" + (f" by {event.by}" if event.by else "")
        case news.Died():
            return f"died: {event.message}"
        case news.Killed():
            return f"a creature died at {at(cell_of(event.position))}" + (f", hit by {event.by}" if event.by else "")
        case news.Pickup():
            return f"{event.by} picked up {counted({event.item: event.count})}"
        case news.Bed():
            return "asleep" if event.asleep else "awake"
        case news.Notice():
            return f"notice: {clipped(event.text, 160)}"
        case news.Chat():
            return f"<{event.speaker}> {clipped(event.text, 160)}"
        case news.Gone():
            return f"disconnected: {clipped(event.reason, 160)}"
    return None
