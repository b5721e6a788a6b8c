"""What the companion says while it works, as its owner hears it on the stepped clock."""

import asyncio
import threading
from dataclasses import replace

import pytest

from benchmarks.stand_ins.loopback import MODEL, native
from colony.frontends.companion.service import Service
from colony.ledger.file import Ledger, read_ledger
from colony.resident.resident import Resident
from node_bridge.bot.events import Chat
from primitives.base.outcome import call
from recipes import load_book

SCENE = """
residents = [
  { name = "Ada", at = [0, 64, 0], inventory = { beef = 13, coal = 2 } }, { name = "Sam", at = [1, 64, 2] },
]
blocks = [{ at = [-2, 64, 0], block = "furnace" }, { at = [2, 64, 0], block = "oak_log" }]
"""


class Visit:
    def __init__(self, residents):
        self.service, self.sam = Service(load_book(), "Sam", "Ada", lambda _: None), residents["Sam"].body
        self.events, self.heard = [], []
        (ledger := Ledger()).readers.append(self.events.append)
        self.ada = Resident(residents["Ada"].body, replace(residents["Ada"].state, ledger=ledger))

    def hear(self, event):
        if isinstance(event, Chat) and event.speaker == "Ada":
            self.heard.append(event)

    async def serve(self):
        with self.ada.body.attended():
            await self.service.serve(self.ada)

    async def ask(self, line):
        """The answer to a whisper, which must come within two seconds."""
        lines, tick = len(self.heard), (await self.sam.look()).tick
        await self.sam.chat(line, "Ada")
        await self.sam.wait(45)
        answer = self.heard[lines]
        assert (answer.whisper, answer.tick - tick <= 40) == (True, True)
        return answer.text

    async def until(self, lines):
        for _ in range(200):
            if len(self.heard) >= lines:
                return
            await self.sam.wait(20)
        raise AssertionError([line.text for line in self.heard])


def visit(stepped, play, scene=SCENE):
    async def script(residents, stage):
        both = Visit(residents)
        both.run = stage._rcon.run
        with both.ada.present(), both.sam.attended(), both.sam.listening(both.hear):
            serving = asyncio.create_task(both.serve())
            await both.sam.wait(5)
            try:
                await play(both)
            finally:
                both.service.leave_when_done()
                while not serving.done():
                    await both.sam.wait(10)
                await serving
        return both

    return stepped.stage(scene, script)


def test_it_answers_and_reports_beside_its_work_and_halts_none_of_it(stepped):
    async def play(both):
        assert await both.ask("cook 13 beef") == "On it: cook 13 beef"
        assert 'I am working on "cook 13 beef"' in await both.ask("what are you doing")
        assert await both.ask("thanks") == "You are welcome."
        assert "did not understand" in await both.ask("flibber the wozzle")
        assert await both.ask("dig 2 64 0") == 'After "cook 13 beef": dig 2 64 0'
        await both.until(8)
        while both.ada.body.doing != "dig" and len(both.heard) == 8:
            await both.sam.wait(2)
        assert (await both.ask("where are you")).startswith("I am at ")

    both = visit(stepped, play)
    first, second, cooked = both.heard[5:8]
    assert first.text.startswith('Still on "cook 13 beef": ')
    assert " of 13 cooked_beef" in first.text
    assert (first.text != second.text, second.tick - first.tick >= 1200) == (True, True)
    assert cooked.text.startswith("Cooked 13 cooked_beef.")
    work = [(e.call.tool, e.outcome.status) for e in both.events if e.kind == "action" and e.call.tool != "say"]
    assert work == [("smelt", "done"), ("dig", "done")]
    assert [e.text for e in both.events if e.kind == "speech"] == [line.text for line in both.heard]


def test_a_flood_of_questions_gets_it_no_kick_and_a_quiet_order_one_line(stepped):
    async def play(both):
        for _ in range(20):
            both.service.order("what time is it", live=True)
        await both.until(20)
        both.service.order("wait 30 seconds", live=True)

    both = visit(stepped, play)
    assert [line.text for line in both.heard[20:-1]] == ["On it: wait 30 seconds"]
    assert not [event for event in both.events if event.kind == "disconnected"]


def test_a_step_whose_outcome_was_lost_is_taken_again_only_if_nothing_changed_hands(stepped):
    async def play(both):
        act, losses = both.ada.act, ["before", "after", "after"]

        async def losing(wanted, *rest):
            if wanted.tool not in ("give", "drop"):
                return await act(wanted, *rest)
            step = await act(wanted if losses.pop(0) == "after" else call("wait", seconds=1), *rest)
            lost = step.outcome.model_copy(update={"status": "failed", "code": "bridge_lost", "effects": ()})
            return step.model_copy(update={"call": wanted, "outcome": lost})

        both.ada.act = losing
        errands = both.service.order("give me 3 beef and drop 1 coal")
        await both.until(2)
        assert [each.reply.partition("of it. ")[2] for each in errands] == [
            "I no longer have 3 beef.",
            "I no longer have 1 coal.",
        ]
        assert ({each.status for each in errands}, both.sam.senses.inventory["beef"]) == ({"interrupted"}, 3)

    visit(stepped, play)


def test_keep_going_takes_up_what_was_just_stopped_and_only_once(stepped):
    async def play(both):
        (work,) = both.service.order("wait 8 seconds")
        both.service.order("stop")
        await both.until(1)
        for _ in range(2):
            assert await both.ask("keep going") == 'Going on with "wait 8 seconds".'
        await both.until(4)
        assert work.status == "done"
        assert await both.ask("keep going") == "I have nothing to go on with."

    assert len(visit(stepped, play).heard) == 5


@pytest.mark.slow
def test_it_answers_with_a_line_out_in_a_fight_and_in_bed(stepped):
    scene = """
    residents = [
      { name = "Ada", at = [0, 64, 0], inventory = { fishing_rod = 1, wooden_sword = 1, red_bed = 1 } },
      { name = "Sam", at = [-8, 64, -8] },
    ]
    blocks = [{ at = [3, 62, -3], to = [9, 63, 3], block = "water" }]
    """

    async def ask_during(both, is_busy):
        for _ in range(200):
            if is_busy():
                assert (await both.ask("what do you have")).startswith("I have ")
                return
            await both.sam.wait(2)
        raise AssertionError([line.text for line in both.heard])

    async def play(both):
        body = both.ada.body
        both.service.order("catch a fish")
        await ask_during(both, lambda: body.doing == "cast")
        await both.until(2)
        await both.run("time set 14000")
        await both.run("summon minecraft:zombie -3.5 64 3.5 {}")
        await ask_during(both, lambda: body.doing == "strike")
        await both.run("kill @e[type=zombie]")
        await both.sam.wait(60)
        both.service.order("sleep")
        await ask_during(both, lambda: any(event.kind == "slept" for event in both.events))
        await both.run("time set 0")

    both = visit(stepped, play, scene)
    work = [event for event in both.events if event.kind == "action"]
    assert [each.call.tool for each in work if each.call.tool in ("fish", "sleep")] == ["fish", "sleep"]
    assert not [each for each in work if each.outcome.code in ("stopped", "spoken_to")]


@pytest.mark.slow
def test_it_answers_while_its_model_thinks_and_the_thought_goes_on(game, colony, model):
    model.calls = [call("wait", seconds=1)]  # For the trial at its start.
    game.companion("--mind", "llm", "--base-url", model.url, "--model", MODEL)
    owner, asked, go_on = game.player("Sam", "0 64 3"), threading.Event(), threading.Event()

    def ponder(_):
        asked.set()
        go_on.wait(15)
        return native("wait", '{"seconds": 1}')

    model.play = ponder
    owner.say("Ada, have a think about the meaning of gravel")
    assert asked.wait(30)
    owner.say("Ada, what do you have?")
    while owner.hear() != "I have nothing.":
        pass

    def thoughts():
        events = read_ledger(colony.folder / "run")
        return [e.kind for e in events if e.kind == "undecided" or (e.kind == "decision" and e.source == "llm")]

    assert not thoughts()
    go_on.set()
    assert colony.until(thoughts)[0] == "decision"
