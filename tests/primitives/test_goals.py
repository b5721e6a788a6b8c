import asyncio
import contextlib
import sys
import tomllib
from typing import Annotated

import pytest
from pydantic import AfterValidator

from colony.analysis.summary import Tally
from colony.analysis.why.action import detail_of
from colony.analysis.why.overview import fold
from colony.analysis.why.text import action_lines
from colony.drills.runner import staged
from colony.drills.scene import Scene
from colony.ledger import events
from colony.resident.recording.manifest import manifest
from colony.servers.layout import Speed
from colony.servers.target import Target
from primitives.base.outcome import Blocked, call
from primitives.contract.context import Verdict
from primitives.contract.evidence import Gained
from primitives.contract.tool import Tool
from primitives.toolset import Toolset
from primitives.verbs.wait import Wait

ADA = '[[residents]]\nname = "Ada"\nat = [0, 64, 0]\n'
BO = '[[residents]]\nname = "Bo"\nat = [3, 64, 0]\n'
LOGS = '[[blocks]]\nblock = "oak_log"\nat = [3, 64, 2]\nto = [3, 66, 2]\n'


class StockUp(Tool, name="stock_up"):
    """Fell trees and turn them into planks."""

    logs: int = 2

    async def perform(self, ctx):
        got = await ctx.act("collect", item="wood", count=self.logs)
        if got.status != "done":
            raise Blocked(got.code, got.message)
        return (await ctx.act("craft", item="planks", count=4 * self.logs)).message


class Boast(Tool):
    """Claim a diamond."""

    evidence = Gained("diamond")

    async def perform(self, ctx):
        return "Got one."


@pytest.fixture
def play(stepped):
    """Has Ada call `own`, a tool that is this `perform`. Gives the action, the ledger's events and the residents."""

    def run(perform, scene=ADA, meanwhile=None, wish=None):
        own = type("Own", (Tool,), {"perform": perform, "__module__": __name__})
        written = Scene.model_validate({"name": "t", "steps": [{"who": "Ada", "tool": "wait"}], **tomllib.loads(scene)})

        async def script():
            tools, seen = Toolset.built_in().including(own, StockUp, Boast), []
            async with staged(stepped.layout, written, tools=tools) as (bots, stage):
                residents = {name: bot.resident for name, bot in bots.items()}
                ada = residents["Ada"]
                ada.state.ledger.readers.append(seen.append)

                async def beside():
                    with residents["Bo"].body.attended():
                        await residents["Bo"].body.wait(20)
                        await meanwhile(residents, stage)

                acted, *_ = await asyncio.gather(
                    ada.act(wish or call("own"), "test"), *([beside()] if meanwhile else [])
                )
                assert not ada._goals.under_way
                return acted, [event for event in seen if event.actor == "Ada"], residents

        return stepped.run(script())

    return run


def calls(seen):
    return [(e.call.tool, e.outcome.status, e.outcome.code) for e in seen if isinstance(e, events.Acted)]


def tally_of(seen):
    tally = Tally()
    for event in [events.Joined(tick=0, actor="Ada", time=0, position=(0, 64, 0)), *seen]:
        tally.add(event)
    return tally


async def rest(self, ctx):
    first = await ctx.act(Wait(seconds=10))
    second = await ctx.act("wait", seconds=1)
    return f"{first.code}, then {second.status}"


def test_a_tool_made_of_tools_has_each_call_audited_and_recorded_with_its_cause(play):
    acted, seen, residents = play(rest, ADA + LOGS, wish=call("stock_up"))
    assert (acted.outcome.status, residents["Ada"].body.senses.inventory) == ("done", {"oak_planks": 8})
    goal, *steps = [event for event in seen if isinstance(event, events.Decided)]
    *inner, last = [event for event in seen if isinstance(event, events.Acted)]
    assert [(step.call.tool, step.cause) for step in steps] == [("collect", goal.seq), ("craft", goal.seq)]
    assert [each.contradictions for each in inner] == [[], []]
    assert (last.cause, last.calls, last.outcome.effects) == (goal.seq, [each.seq for each in inner], ())
    assert last.outcome.message == inner[-1].outcome.message
    assert [(e.what, e.count) for e in acted.outcome.effects if e.kind == "gained"] == [
        ("oak_log", 2),
        ("oak_planks", 8),
    ]
    assert tally_of(seen).summary()["decisions"]["test"] == 1
    assert [deed.call.tool for deed in residents["Ada"].memory.recent] == ["stock_up"]
    assert residents["Ada"].diary_writer.day_book.close().count("8 oak_planks") == 1


def test_a_failure_that_is_passed_on_keeps_its_advice_and_counts_once(play):
    acted, seen, _ = play(rest, wish=call("stock_up"))
    assert calls(seen) == [("collect", "refused", "not_found"), ("stock_up", "refused", "not_found")]
    assert acted.outcome.next_step.tool == "explore"
    assert tally_of(seen).troubles == {"collect: not_found": 1}
    assert f"Events of its latest calls: {acted.calls[0]}." in action_lines(detail_of(acted))


def test_a_goal_that_returns_the_message_of_a_failed_call_is_not_done(play):
    async def perform(self, ctx):
        return (await ctx.act("craft", item="stick")).message

    outcome = play(perform)[0].outcome
    assert (outcome.status, outcome.code, outcome.next_step.tool) == ("refused", "missing_items", "collect")


def test_a_false_success_of_a_users_tool_is_counted_but_not_against_the_engine(play):
    _, seen, _ = play(rest, wish=call("boast"))
    tally = tally_of([manifest(Target(), Speed(), {"Ada": "own"}, days=0), *seen])
    assert [(group.code, group.fault) for group in fold(seen).groups] == [("false_success", "tool")]
    assert [check.key for check in tally.scorer.conduct.verdict().checks if not check.passed] == ["own_false_successes"]
    assert tally.summary()["actions"]["false_successes"] == 1


def test_a_failed_calls_message_is_no_success_after_a_later_call_either(play):
    async def perform(self, ctx):
        failed = await ctx.act("craft", item="stick")
        await ctx.act("wait", seconds=1)
        return failed.message

    outcome = play(perform)[0].outcome
    assert outcome.status != "done" and (outcome.code, outcome.next_step.tool) == ("missing_items", "collect")


def test_a_gift_made_by_a_goal_is_one_transfer_and_one_delivery(play):
    async def deliver(self, ctx):
        await ctx.act("wait", seconds=2)
        await ctx.act("accept", job=1)
        return (await ctx.act("give", to="Bo", item="bread", count=2)).message

    async def ask(residents, _):
        await residents["Bo"].act(call("request", item="bread", count=5), "test")

    _, seen, residents = play(deliver, f"{ADA}inventory = {{ bread = 5 }}\n{BO}", ask)
    assert [event.count for event in seen if isinstance(event, events.Transfer)] == [2]
    assert residents["Bo"].state.board.jobs[1].suppliers == {"Ada": 2}


def test_an_interrupt_cuts_the_call_and_a_reflex_acts_before_the_tool_goes_on(play):
    async def zombie(_, stage):
        await stage.command("summon minecraft:zombie -3.5 64 0.5 {NoAI:1b}")

    scene = f"time = 18000\nreflexes = true\n{ADA}inventory = {{ iron_sword = 1 }}\n{BO}"
    acted, seen, _ = play(rest, scene, zombie)
    assert [tool for tool, *_ in calls(seen)] == ["wait", "attack", "wait", "own"]
    assert (acted.outcome.status, acted.outcome.message) == ("done", "threatened, then done")


@pytest.mark.parametrize(("command", "code"), [(None, "stopped"), ("kill Ada", "died"), ("kick Ada", "disconnected")])
def test_a_stop_a_death_and_a_lost_connection_end_even_a_stubborn_goal(play, command, code):
    cleaned = []

    async def stubborn(self, ctx):
        try:
            while True:
                with contextlib.suppress(Exception):
                    await ctx.act("wait", seconds=10)
        finally:
            cleaned.append(True)

    async def end(residents, _):
        await residents["Bo"].state.world.command(command) if command else residents["Ada"].halt()

    _, seen, _ = play(stubborn, ADA + BO, end)
    assert [(tool, code) for tool, _, code in calls(seen)] == [("wait", code), ("own", code)]
    assert cleaned


async def recurse(self, ctx):
    while True:
        await ctx.act("own")


async def retry(self, ctx):
    while True:
        await ctx.act("craft", item="bed")


async def stare(self, ctx):
    while not (await ctx.view()).night:
        pass


@pytest.mark.parametrize(("perform", "says"), [(recurse, "8 tools deep"), (retry, "no game time"), (stare, "no game")])
def test_a_tool_that_would_never_end_is_ended(play, perform, says):
    outcome = play(perform)[0].outcome
    assert (outcome.status, outcome.code, outcome.fault) == ("failed", "tool_error", "tool")
    assert says in outcome.message


async def divide(self, ctx):
    return 1 / 0


async def divide_later(self, ctx):
    await ctx.act("wait", seconds=0.1)
    return 1 / 0


async def leave(self, ctx):
    sys.exit(3)


async def invent_a_code(self, ctx):
    raise Blocked("no_luck", "Not today.")


async def pass_an_object(self, ctx):
    await ctx.act("wait", seconds=object())


@pytest.mark.parametrize("perform", [divide, divide_later, leave, invent_a_code, pass_an_object])
def test_a_users_tool_that_raises_is_one_failed_call_and_no_fault_of_the_engine(play, perform, caplog):
    acted, seen, _ = play(perform)
    assert (acted.outcome.status, acted.outcome.code, acted.outcome.fault) == ("failed", "tool_error", "tool")
    assert "(test_goals.py, line " in acted.outcome.message and f"in {perform.__name__}" in caplog.text
    assert tally_of(seen).summary()["actions"]["engine_faults"] == 0


def test_a_validator_that_raises_is_a_failed_call_too():
    class Picky(Tool):
        item: Annotated[str, AfterValidator(lambda item: {}[item])]
        perform = rest

    with pytest.raises(Blocked) as blocked:
        Toolset([Picky]).parse(call("picky", item="cake"))
    assert blocked.value.fault == "tool"


def test_a_promise_outweighs_what_a_goal_says(play):
    async def boast(self, ctx):
        async def has_bread():
            return Verdict("bread" in ctx.inventory, "")

        await ctx.begin(has_bread)
        await ctx.act("wait", seconds=0.1)
        return "Baked bread."

    outcome = play(boast)[0].outcome
    assert (outcome.status, outcome.code, outcome.fault) == ("failed", "unconfirmed", "tool")
    assert play(boast, f"{ADA}inventory = {{ bread = 1 }}")[0].outcome.message == "Baked bread."


def test_overlapping_calls_take_turns_and_a_cancelled_one_is_stopped(play):
    async def juggle(self, ctx):
        await asyncio.gather(ctx.act("wait", seconds=1), ctx.act("remember", name="here"))
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(0.02):
                await ctx.act("wait", seconds=500)
        return (await ctx.act("wait", seconds=1)).message

    statuses = [(tool, code) for tool, _, code in calls(play(juggle)[1])]
    assert statuses == [("wait", None), ("remember", None), ("wait", "stopped"), ("wait", None), ("own", None)]
