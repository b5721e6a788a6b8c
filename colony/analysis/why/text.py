"""The terminal's wording of `why`. Every line leaves through `_plain`, so nobody's text can act on a terminal."""

import string
from collections.abc import Iterable, Iterator

from colony.analysis.why.action import ActionDetail
from colony.analysis.why.death import Plight
from colony.analysis.why.famine import Famine
from colony.analysis.why.overview import Group, Mention, Overview
from colony.analysis.why.sketch import RADIUS, Sketch, SketchTile
from primitives.base.words import at, clipped, counted, listed

_WIDEST = 400
_MOST_MENTIONS = 20
_GROUND = {"wall": "#", "tree": "T", "water": "~", "harm": "!", "drop": "v", "unknown": "?"}
_KEY = {
    ".": "level",
    "+": "a step up",
    "-": "a step down",
    "_": "2 or 3 down",
    "v": "a fall",
    "#": "wall",
    "T": "tree",
    "~": "water",
    "!": "harmful",
    "?": "not known",
}
_ROLES = {"self": "@", "trouble": "X", "start": "S"}
_MOST_CALLS = 20


def overview_lines(overview: Overview, run: str) -> list[str]:
    return _plain(_overview(overview, run))


def action_lines(detail: ActionDetail) -> list[str]:
    return _plain(_action(detail))


def plight_lines(plight: Plight) -> list[str]:
    return _plain(_plight(plight))


def _plain(lines: Iterable[str]) -> list[str]:
    return ["".join(c if c.isprintable() else " " for c in clipped(line, _WIDEST)).rstrip() for line in lines]


def _overview(overview: Overview, run: str) -> Iterator[str]:
    ending = f"ended: {overview.ended}" if overview.ended else "has not ended"
    yield f"{overview.failures:,} of {overview.actions:,} actions failed. The run {ending}."
    for title, mentions in (("Deaths", overview.deaths), ("Starvations", overview.starvations)):
        yield from _mentions(title, mentions, named=False)
    yield from _mentions("Disconnections", overview.disconnections, named=True)
    if overview.groups:
        yield from ("", "Failures, worst first")
    for group in overview.groups:
        yield from _group(group)
    if overview.undecided:
        yield from ("", "Answers that never became an action")
    for each in overview.undecided:
        yield f"  {each.count:>5}  {each.why}, such as {each.example.who}'s: {each.example.text}"
    yield ""
    if overview.interrupted:
        yield f"Cut short, which is no failure: {counted(dict(overview.interrupted.items()))}."
    if overview.instalments:
        yield f"Built as far as the materials went, which is no failure: {counted(overview.instalments)}."
    if overview.unaudited:
        yield f"Done, but not audited: {counted(overview.unaudited)}."
    if overview.unused_tools:
        yield f"Never used: {listed(overview.unused_tools)}."
    if first := next(iter([group.example for group in overview.groups] + overview.deaths), None):
        yield f"Next: colony why {run} {first.event}"


def _mentions(title: str, mentions: list[Mention], *, named: bool) -> Iterator[str]:
    if mentions:
        yield from ("", title)
    for each in mentions[:_MOST_MENTIONS]:
        yield f"  event {each.event}, tick {each.tick}: {f'{each.who}, ' * named}{each.text}"
    if mentions[_MOST_MENTIONS:]:
        yield f"  and {len(mentions) - _MOST_MENTIONS} more, which --json lists"


def _group(group: Group) -> Iterator[str]:
    who = listed(group.residents) if len(group.residents) <= 3 else f"{len(group.residents)} residents"
    lost = f", {group.ticks // 20:,} game s" * (group.ticks >= 20)
    calls = f"{group.count:,} of {group.calls:,} calls" + f", {group.partly:,} partly done" * bool(group.partly)
    yield ""
    yield f"{group.tool}: {group.code} ({group.fault}), {calls}{lost}, by {who}"
    yield f"  first    {group.example.who} {clipped(str(group.call), 100)}: {group.example.text}"
    yield f"  events   {' '.join(map(str, group.events))}{' ...' * (group.count > len(group.events))}"
    if worst := group.longest:
        streak = f"{worst.who}'s {clipped(str(worst.call), 100)} failed {worst.times} times from event {worst.event} on"
        yield f"  repeats  {group.repeats:,}; {streak}"
    for diary in group.diaries[:1]:
        yield f"  diary    {diary.who}: {diary.text}"


def _action(detail: ActionDetail) -> Iterator[str]:
    outcome = detail.outcome
    blame = f": {outcome.code}" * bool(outcome.code) + f" (fault: {outcome.fault})" * bool(outcome.fault)
    yield f"{detail.who} {clipped(str(detail.call), 200)} {outcome.status}{blame}"
    yield f"  {outcome.message}"
    yield from (f"  FALSE SUCCESS: {contradiction}" for contradiction in detail.contradictions)
    yield from (f"  FALSE FAILURE: {finding}" for finding in detail.false_failures)
    yield from (f"  FALSE BLAME: {finding}" for finding in detail.false_blame)
    if outcome.next_step:
        yield f"  Next step: {outcome.next_step}"
    yield from _view("The view", detail.view)
    yield from ("", "The call")
    if detail.source:
        yield f"  by {detail.source}" + f": {detail.reason}" * bool(detail.reason)
    if start := detail.start:
        yield f"  from {at(start.cell)}, with health {round(start.health, 1):g} and food {start.food}"
        yield f"  carrying {counted(start.inventory)}"
    for each in detail.resolved:
        yield f"  {each.argument}: {'not given' if each.given is None else repr(each.given)} -> {each.meant}"
    yield from ("", f"What happened, from tick {detail.began} to {detail.began + outcome.ticks}")
    yield from (f"  {line.tick:>7}  {line.sort:<6}  {line.text}" for line in detail.timeline)
    yield f"  {detail.began + outcome.ticks:>7}  {'end':<6}  {outcome.status}{blame}"
    if detail.map:
        yield from _map(detail.map)
    elif detail.calls:
        yield from ("", f"Events of its latest calls: {' '.join(map(str, detail.calls[-_MOST_CALLS:]))}.")
    elif not detail.start:
        yield from ("", "Only an action that fails keeps its checks and its surroundings.")
    yield from _diary(detail.diary)


def _plight(plight: Plight) -> Iterator[str]:
    yield f"{plight.message} (tick {plight.tick})"
    if plight.famine:
        yield from _famine(plight.famine)
    yield from ("", "The last decisions")
    for turn in plight.decisions:
        yield f"  {turn.tick:>7}  {clipped(str(turn.call), 100)} by {turn.source}" + f": {turn.reason}" * bool(
            turn.reason
        )
        ending = f"{turn.status}{f' ({turn.code})' * bool(turn.code)}: {turn.message}" if turn.status else "no outcome"
        yield f"           event {turn.event}, {ending}"
    if plight.vitals:
        yield from ("", "  tick   " + "".join(f"{each.tick:>8}" for each in plight.vitals))
        yield "  health " + "".join(f"{round(each.health, 1):>8g}" for each in plight.vitals)
        yield "  food   " + "".join(f"{each.food:>8}" for each in plight.vitals)
    yield from _view("The last view", plight.view)
    if plight.map:
        yield from _map(plight.map)
    yield from _diary(plight.diary)


def _famine(famine: Famine) -> Iterator[str]:
    yield f"  The missing step: {famine.missing_call}. {famine.missing_step}"
    yield from ("", f"The colony had {famine.points} points of food")
    for store in famine.stores:
        where = "" if store.holder == "self" else f" {store.where}"
        yield f"  {store.points:>5}  {store.name}{where}: {counted(store.items)}"
    if famine.game:
        yield f"  In sight: {counted(famine.game)}"
    yield from ("", "Since going hungry")
    yield from (f"  event {each.event}: {each.text}" for each in famine.tried)
    yield f"  {'Other calls' if famine.tried else 'No call for food, but'}: {counted(famine.instead)}"


def _view(title: str, view: str | None) -> Iterator[str]:
    if view:
        yield from ("", title)
        yield from (f"  | {line}" for line in view.split("\n"))


def _diary(diary: Mention | None) -> Iterator[str]:
    if diary:
        yield from ("", f"The diary, at tick {diary.tick}", f"  {diary.text}")


def _symbol(tile: SketchTile, fixtures: dict[str, str]) -> str:
    if tile.ground == "fixture":
        return fixtures.setdefault(tile.block, string.ascii_lowercase[len(fixtures) % 21])
    return _GROUND.get(tile.ground) or {1: "+", 0: ".", -1: "-"}.get(tile.rise, "_")


def _map(sketch: Sketch) -> Iterator[str]:
    fixtures: dict[str, str] = {}
    grid = [[_symbol(tile, fixtures) for tile in row] for row in sketch.rows]
    key = [f"{symbol} {meaning}" for symbol, meaning in _KEY.items() if any(symbol in row for row in grid)]
    left, back = sketch.centre[0] - RADIUS, sketch.centre[2] - RADIUS
    numbers = iter("123456789ABCDEFGH")
    marks = [(_ROLES.get(mark.role) or next(numbers), mark) for mark in sketch.marks]
    for symbol, mark in reversed(marks):
        column, row = mark.at[0] - left, mark.at[2] - back
        if min(column, row) >= 0 and max(column, row) < len(grid):
            grid[row][column] = symbol
    legend = [f"{symbol} {mark.label} at {at(mark.at)}" for symbol, mark in marks]
    legend += [f"{symbol} {block}" for block, symbol in fixtures.items()]
    yield from ("", f"The place at the end, from above: north is up, and x runs from {left} to {left + 2 * RADIUS}")
    for number in range(max(len(grid), len(legend))):
        drawn = f"{back + number:>7}  {' '.join(grid[number])}" if number < len(grid) else ""
        yield f"{drawn:<40}  {''.join(legend[number : number + 1])}"
    yield f"         {'  '.join(key)}"
