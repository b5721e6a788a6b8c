"""Primitives that deny what they did, or blame what did not happen."""

import asyncio

from colony.analysis.summary import Tally
from colony.analysis.why.action import detail_of
from colony.analysis.why.overview import fold
from colony.analysis.why.text import action_lines
from colony.drills.results import DrillReport
from colony.drills.runner import play
from colony.drills.scene import Scene, load_scene
from colony.ledger import events
from node_bridge.bot.body import Click
from node_bridge.server.switches import Switches
from primitives.base.outcome import Blame, Blocked, call
from primitives.contract.context import Verdict
from primitives.steps import stations
from primitives.steps.pockets import SHIFT, click
from primitives.toolset import Toolset

STAGE = """
blocks = [{ at = [0, 64, -2], block = "furnace" }, { at = [-2, 64, 0], block = "chest", contents = { flint = 1 } }]
entities = [{ kind = "item", item = "apple", at = [0, 64, 4] }]
residents = [
    { name = "Ada", at = [0, 64, 0], food = 10, inventory = { oak_planks = 4, bread = 2, beef = 2, coal = 1 } },
    { name = "Bo", at = [3, 64, 0] },
]
"""


def denying(monkeypatch, tool):
    """The tool does its real work, and then says that nothing came of it."""
    perform = Toolset.built_in()[tool].perform

    async def nothing():
        return Verdict(False, "")

    async def deny(self, act):
        await perform(self, act)
        act.promise = nothing
        act.effects.clear()

    monkeypatch.setattr(Toolset.built_in()[tool], "perform", deny)


def test_the_audit_catches_a_primitive_that_denies_its_work(stepped, monkeypatch):
    wishes = [
        call("give", to="bo", item="bread"),
        call("craft", item="sticks"),
        call("eat"),
        call("store", item="coal"),
        call("take", item="flint"),
        call("place", item="planks"),
        call("collect", item="apple"),
        call("dig", x=1, y=63, z=1),
        call("drop", item="beef"),
        call("say", text="Hello."),
    ]

    async def script(residents, _):
        return [await residents["Ada"].act(wish, "test") for wish in wishes]

    for wish in wishes:
        denying(monkeypatch, wish.tool)
    acts = stepped.stage(STAGE, script)
    assert [(acted.call.tool, acted.outcome.code, list(acted.untruths)) for acted in acts] == [
        (wish.tool, "unconfirmed", ["false_failure"]) for wish in wishes
    ]


def test_the_audit_catches_blame_for_what_did_not_happen(stepped, monkeypatch):
    """Ada picks the apple up, and Bo does nothing."""
    blames = []

    async def accuse(self, act):
        await act.begin(act.gain(["stick"], 1, "Crafted"))
        raise Blocked("taken", "It was somebody else's doing.", blame=blames.pop())

    async def script(residents, _):
        ada = residents["Ada"]
        apple = (await ada.body.look()).drops[0].id
        await ada.act(call("pick_up"), "test")
        lies = [
            None,
            Blame(kind="picked_up", who="Bo", entity=apple),
            Blame(kind="disappeared", entity=apple),
            Blame(kind="no_room", who="Bo", entity=apple),
            Blame(kind="killed", who="Bo", entity=apple),
            Blame(kind="emptied", at=(0, 64, -2)),
            Blame(kind="claimed", who="Ada"),
        ]
        found = []
        for count, blame in enumerate([*lies, Blame(kind="picked_up", who="Ada", entity=apple)], 1):
            blames.append(blame)
            found.append(list((await ada.act(call("craft", item="stick", count=count), "test")).untruths))
        return found

    monkeypatch.setattr(Toolset.built_in()["craft"], "perform", accuse)
    assert stepped.stage(STAGE, script) == [["false_blame"]] * 7 + [[]]


def test_a_cook_who_is_robbed_says_so_and_the_journal_agrees(stepped, monkeypatch):
    async def rob(self, act):
        await act.body.wait(60)
        await stations.open_station(act, "furnace", (0, 64, -2))
        await click(act, [Click(0, mode=SHIFT)])

    async def script(residents, _):
        cooking = residents["Ada"].act(call("smelt", item="beef"), "test")
        return await asyncio.gather(cooking, residents["Bo"].act(call("step_aside"), "test"))

    monkeypatch.setattr(Toolset.built_in()["step_aside"], "perform", rob)
    cooked, _ = stepped.stage(STAGE, script)
    assert (cooked.outcome.code, cooked.outcome.blame.kind, cooked.untruths) == ("taken", "emptied", {})
    assert "2 of your 2 left the furnace" in cooked.outcome.message


def test_a_false_failure_fails_a_scene_that_expects_the_failure(stepped, monkeypatch):
    denying(monkeypatch, "craft")
    step = {"who": "Ada", "tool": "craft", "args": {"item": "stick"}, "expect": {"status": "failed"}}
    ada = {"name": "Ada", "at": [0, 64, 0], "inventory": {"oak_planks": 2}}
    scene = Scene.model_validate({"name": "test", "residents": [ada], "steps": [step]})
    report = DrillReport(mc_version="1.21.4", audit="journal", scenes=[stepped.run(play(stepped.layout, scene))])
    counts = report.model_dump(include={"failed", "false_successes", "false_failures", "false_blame"})
    assert counts == {"failed": 1, "false_successes": 0, "false_failures": 1, "false_blame": 0}
    assert "FALSE FAILURE" in "".join(report.scenes[0].lines())


def test_the_summary_and_why_count_what_the_audit_found(stepped):
    honest = stepped.stage(STAGE, lambda residents, _: residents["Ada"].act(call("equip", item="diamond"), "test"))
    blaming = honest.model_copy(update={"false_blame": ["nobody did"]})

    def summary(*acts):
        tally = Tally()
        for event in (events.Joined(tick=0, actor="Ada", time=0, position=(0, 64, 0)), *acts):
            tally.add(event)
        return [tally.summary()["actions"][key] for key in ("false_failures", "false_blame")]

    assert summary(honest, blaming) == [0, 1]
    assert summary(honest.model_copy(update={"false_failures": None, "false_blame": None})) == [None, None]
    assert [group.code for group in fold([honest, honest, blaming]).groups] == ["false_blame", "missing_items"]
    assert "  FALSE BLAME: nobody did" in action_lines(detail_of(blaming))


def test_a_giver_does_not_take_anothers_drop_for_its_own(stepped):
    """This server sets Ada's coal down nearer to Bo than Bo's own."""
    scene = load_scene("give-while-being-given").model_copy(update={"switches": Switches(instant_throws=True)})
    assert "Job 1 is delivered" in stepped.run(play(stepped.layout, scene)).steps[1].message


def test_a_kill_is_reported_though_the_attack_is_stopped_with_the_last_blow(stepped, monkeypatch):
    async def script(residents, _):
        ada = residents["Ada"]
        strike = ada.body.strike

        async def strike_and_stop(prey, *args, **options):
            struck = await strike(prey, *args, **options)
            await ada.body.wait(2)
            if not ada.body.senses.creature(prey):
                ada.halt()
                await asyncio.sleep(0)
            return struck

        monkeypatch.setattr(ada.body, "strike", strike_and_stop)
        return await ada.act(call("attack", target="chicken"), "test")

    ada = '{ name = "Ada", at = [0, 64, 0], inventory = { iron_sword = 1 } }'
    acted = stepped.stage(
        f'entities = [{{ kind = "chicken", at = [2, 64, 0], still = true }}]\nresidents = [{ada}]', script
    )
    assert (acted.outcome.code, acted.untruths) == ("stopped", {})
    assert "Killed the chicken" in acted.outcome.message
