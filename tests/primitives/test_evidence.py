"""Every tool's `done` is held against its evidence, and what cannot be checked is never called clean."""

import functools
from typing import NamedTuple

import pytest

from benchmarks.scribe import made_up_manifest, made_up_outcome
from colony.analysis.summary import Tally
from colony.drills.rcon_audit import RconAudit
from colony.drills.runner import staged
from colony.drills.scene import Scene, built_in_names, load_scene
from colony.errors import BadInput
from colony.evidence import Arg, Gained, Journal, Reports
from colony.ledger import events
from colony.ledger.line import parse_line
from primitives.base.outcome import Call, Effect, call
from primitives.base.people import matching
from primitives.contract.context import Verdict
from primitives.contract.evidence import Evidence, pieces
from primitives.contract.tool import Tool
from primitives.shared.board.changes import JobChange
from primitives.toolset import Toolset
from primitives.verbs.craft import Craft
from primitives.verbs.store import Store

TOOLS = Toolset.built_in()
# Nothing that a scene asks for is true here already. There is no roof, and a monster is in sight.
STAGE = """
reflexes = false
time = 18000
blocks = [{ at = [-12, 64, 11], block = "chest", contents = { dirt = 9, bread = 9 } }]
entities = [{ kind = "skeleton", at = [-20, 64, 19], still = true }]
residents = [
    { name = "Ada", at = [-13, 64, 11], inventory = { dirt = 1, bread = 1, oak_planks = 8 } },
    { name = "Bo", at = [-2, 64, 11], inventory = { dirt = 9, bread = 9 } },
]
"""
BEYOND_RCON = (["light is not measured over RCON"], ["creatures are not looked for over RCON"], ["RCON shows no deeds"])
HERE, CHEST, GROUND = (-13, 64, 11), (-12, 64, 11), (-14, 63, 11)


class Lie(NamedTuple):
    """A call that does nothing, and says `done` unless it `fails`."""

    call: Call
    effect: Effect | None = None
    words: str = "which the server does not show"
    over_rcon: bool = True
    fails: bool = False

    def __str__(self):
        return f"{self.call.tool}-{self.effect and self.effect.kind}{'-failing' * self.fails}"


GIFT = Effect(kind="gave", what="dirt", count=1, to="Bo")
MADE_UP = [
    Lie(call("collect", item="wool"), Effect(kind="gained", what="white_wool", count=1)),
    Lie(call("collect", item="dirt"), Effect(kind="lost", what="dirt", count=1), "where 1 was promised"),
    Lie(call("place", item="bed"), Effect(kind="placed", what="white_bed", at=(-13, 64, 13))),
    Lie(call("dig", x=-14, y=63, z=11), Effect(kind="broke", what="grass_block", at=GROUND)),
    Lie(call("give", to="Bo", item="dirt"), GIFT),
    Lie(call("give", to="Bo", item="dirt"), GIFT, fails=True),
    Lie(call("hand_over", job=1, to="Bo"), GIFT),
    Lie(call("drop", item="dirt"), Effect(kind="dropped", what="dirt", count=1)),
    Lie(call("store", item="bread"), Effect(kind="stored", what="bread", count=1, at=CHEST)),
    Lie(call("take", item="bread"), Effect(kind="took", what="bread", count=1, at=CHEST)),
    Lie(call("start_family", partner="Bo", name="Kim"), Effect(kind="born", what="Kim", to="Bo")),
    Lie(call("start_family", partner="Bo", name="Bo"), Effect(kind="born", what="Bo", to="Bo")),
    Lie(call("eat"), Effect(kind="ate", what="bread")),
    Lie(call("equip", item="diamond_sword"), Effect(kind="equipped", what="diamond_sword")),
    Lie(call("go_to", x=9, z=0), Effect(kind="moved", at=(9, 64, 0))),
    Lie(call("go_to", x=9, z=0), Effect(kind="moved", at=HERE), "the server has Ada at"),
    Lie(call("shelter"), Effect(kind="moved", at=HERE), "nothing closes the shelter"),
    Lie(call("build", blueprint="hut"), Effect(kind="built", what="hut", at=HERE), "lacks blocks"),
    Lie(call("build", blueprint="hut"), Effect(kind="built", what="hut", at=HERE), "lacks blocks", fails=True),
    Lie(call("plan", item="iron_pickaxe"), Effect(kind="planned", what="iron_pickaxe", count=1)),
    Lie(call("farm"), Effect(kind="tilled", at=GROUND), "shows 0 of the 1 promised", over_rcon=False),
    Lie(call("farm"), Effect(kind="tilled", at=GROUND), over_rcon=False),
    Lie(call("attack", target="cow"), Effect(kind="killed", what="cow", entity=7), over_rcon=False),
    Lie(call("use", target="lever"), Effect(kind="used", what="lever", at=GROUND), over_rcon=False),
    Lie(call("farm"), Effect(kind="worked", what="iron_door", at=GROUND), over_rcon=False),
    Lie(call("breed", animal="cow"), Effect(kind="bred", what="cow", entity=7), over_rcon=False),
    Lie(call("farm"), Effect(kind="picked", what="sweet_berry_bush", at=HERE), over_rcon=False),
    Lie(call("sleep"), Effect(kind="slept"), over_rcon=False),
    Lie(call("say", text="Hello."), Effect(kind="said", what="Hello."), over_rcon=False),
]


@functools.cache
def successes():
    """By tool, one call for each set of arguments with which a built-in scene expects it to be done."""
    calls = {}
    for scene in map(load_scene, built_in_names()):
        people = [actor.name for actor in scene.residents]
        for step in (step for step in scene.steps if step.expect.status == ["done"]):
            if "surface" in step.args.get("target", "") or step.args.get("target") == "outside":
                continue  # It is true here. test_journeys.py tells that lie underground.
            # Whoever the scene names, only Bo is here.
            args = {key: "Bo" if matching(str(value), people) else value for key, value in step.args.items()}
            calls[step.tool, *sorted(args)] = Call(tool=step.tool, args=args)
    return {name: [wish for wish in calls.values() if wish.tool == name] for name in TOOLS}


async def say_done(ctx, kept=True):
    async def verdict():
        return Verdict(kept, "Done.")

    ctx.fighting = True
    await ctx.begin(verdict)


@pytest.fixture(scope="module")
def audits(stepped):
    """What the journal and RCON make of each lie, by its `repr`. They change nothing, so one world does for all."""

    async def script(residents, stage):
        ada, found = residents["Ada"], {}
        for lie in [*(Lie(wish) for wishes in successes().values() for wish in wishes), *MADE_UP]:

            async def perform(self, ctx, lie=lie):
                await say_done(ctx, kept=not lie.fails)
                ctx.effects += filter(None, [lie.effect])

            rcon = RconAudit(stage._rcon, ada, lie.call.tool)
            with pytest.MonkeyPatch.context() as patch, ada.body.attended(), rcon.watching():
                patch.setattr(TOOLS[lie.call.tool], "perform", perform)
                await rcon.begin()
                acted = await ada.act(lie.call, "test")
                found[repr(lie)] = acted, await rcon.judgement(acted)
        return found

    return stepped.stage(STAGE, script)


@pytest.mark.parametrize("name", TOOLS)
def test_every_tool_has_a_scene_and_evidence_and_is_caught_if_it_does_nothing(audits, name):
    assert successes()[name], "no built-in scene expects it to be done"
    assert pieces(TOOLS[name].evidence)
    for wish in successes()[name]:
        acted, rcon = audits[repr(Lie(wish))]
        assert acted.outcome.status == "done"
        assert f"{wish} is not done" in " ".join(acted.contradictions or ())
        assert rcon.contradictions or rcon.unaudited in BEYOND_RCON


@pytest.mark.parametrize("lie", MADE_UP, ids=str)
def test_a_made_up_effect_is_caught_or_over_rcon_at_least_not_called_clean(audits, lie):
    acted, rcon = audits[repr(lie)]
    assert acted.outcome.status == ("failed" if lie.fails else "done")
    assert lie.words in " ".join(acted.contradictions)
    if lie.over_rcon:
        assert lie.words in " ".join(rcon.contradictions)
    else:
        assert (rcon.contradictions, rcon.unaudited) == (None, ["RCON shows no deeds"])


class Idle(Tool):
    """Does nothing, and says that it is done."""

    count: int = 2

    async def perform(self, ctx):
        await say_done(ctx)


class Shear(Idle):
    evidence = Journal("sheared", at_least=Arg("count"))


class Haggle(Idle):
    """Makes the count that it was given look smaller."""

    evidence = Gained("stick", at_least=Arg("count"))

    async def perform(self, ctx):
        ctx.resolved(count=0)
        await say_done(ctx)


class Boast(Idle):
    """Announces a job that the board does not have."""

    evidence = TOOLS["request"].evidence
    item: str = "coal"

    async def perform(self, ctx):
        await say_done(ctx)
        ctx.announce([JobChange(job=1, change="requested", requester="Ada", worker=None, item="coal", count=2)])


class Whittle(Craft):
    evidence = (Journal("crafted", at_least=4, item=Arg("item")), Gained("sticks", at_least=4))


class Carve(Craft):
    async def perform(self, ctx):
        await super().perform(ctx)
        ctx.effects.append(Effect(kind="carved"))


class Hunch(Evidence):
    pass


class Guess(Idle):
    evidence = Hunch()


class Echo(Craft):
    """Reports its one deed twice."""

    evidence = Reports("gained", at_least=8)

    async def perform(self, ctx):
        await super().perform(ctx)
        ctx.effects.append(Effect(kind="gained", what="stick", count=4))


def test_a_users_tool_is_held_to_its_evidence_and_is_unaudited_without_any(stepped):
    tools = TOOLS.including(Idle, Shear, Haggle, Boast, Guess, Whittle, Carve, Echo)
    ada = {"name": "Ada", "at": [0, 64, 0], "inventory": {"oak_planks": 6}}
    scene = Scene.model_validate({"name": "test", "residents": [ada], "steps": [{"who": "Ada", "tool": "wait"}]})
    wishes = [call(name) for name in ("idle", "guess", "shear", "haggle", "boast")]
    wishes += [call(name, item="stick") for name in ("whittle", "carve", "echo")]

    async def play():
        async with staged(stepped.layout, scene, tools=tools) as (bots, _):
            return [await bots["Ada"].resident.act(wish, "test") for wish in wishes]

    acts = stepped.run(play())
    assert {acted.outcome.status for acted in acts} == {"done"}
    found = {acted.call.tool: (acted.contradictions and len(acted.contradictions), acted.unaudited) for acted in acts}
    assert found == {
        "idle": (None, ("idle declares no evidence",)),
        "guess": (None, ("the audit knows no evidence of the class Hunch",)),
        "shear": (1, ()),
        "haggle": (1, ()),
        "boast": (1, ()),
        "whittle": ([], ()),
        "carve": (None, ("the audit knows no effect of the kind 'carved'",)),
        "echo": (1, ()),
    }
    assert acts[2].contradictions == ["shear() is not done: the journal shows 0 of the 2 promised: sheared"]
    tally = Tally()
    for event in (made_up_manifest(["Ada"], "llm"), events.Joined(tick=0, actor="Ada", time=0, position=HERE), *acts):
        tally.add(event)
    summary = tally.summary()
    assert (summary["actions"]["false_successes"], summary["actions"]["audited"]) == (4, 5 / 8)
    assert summary["verdict"]["audited"] == 5 / 8


class Pave(Tool):
    """Sets down two blocks."""

    async def perform(self, ctx):
        for _ in range(2):
            await ctx.act("place", item="dirt")
        return "Paved."


class ProvenPave(Pave):
    evidence = Reports("placed", at_least=2)


def test_a_tool_made_of_tools_is_audited_only_by_evidence_of_its_own(stepped):
    ada = {"name": "Ada", "at": [0, 64, 0], "inventory": {"dirt": 5}}
    scene = Scene.model_validate({"name": "test", "residents": [ada], "steps": [{"who": "Ada", "tool": "wait"}]})

    async def play():
        async with staged(stepped.layout, scene, tools=TOOLS.including(Pave, ProvenPave)) as (bots, _):
            bots["Ada"].resident.state.ledger.readers.append((recorded := []).append)
            for name in ("pave", "proven_pave", "proven_pave"):
                await bots["Ada"].act(name)
            return [event for event in recorded if event.kind == "action"]

    acts = stepped.run(play())
    assert [acted.contradictions for acted in acts if acted.call.tool == "place"] == [[]] * 6
    assert [acted.contradictions for acted in acts if acted.call.tool != "place"] == [
        None,
        [],
        ["proven_pave() is not done: 1 placed where 2 was promised"],
    ]


def test_what_went_into_a_chest_cannot_be_reported_again_for_the_cell_beside_it(stepped, monkeypatch):
    store = Store.perform

    async def store_half(self, ctx):
        await store(Store(item="dirt", count=2), ctx)
        ctx.effects.append(Effect(kind="stored", what="dirt", count=2, at=(3, 64, 0)))

    async def script(residents, stage):
        return await residents["Ada"].act(call("store", item="dirt", count=4), "test")

    monkeypatch.setattr(Store, "perform", store_half)
    scene = """
    blocks = [{ at = [2, 64, 0], block = "chest" }]
    residents = [{ name = "Ada", at = [0, 64, 0], inventory = { dirt = 4 } }]
    """
    (denial,) = stepped.stage(scene, script).contradictions
    assert "2 stored where 4 was promised" in denial


def test_a_ledger_of_the_first_release_does_not_count_what_its_audit_passed_unseen(tmp_path):
    def audited(wish):
        acted = events.Acted(tick=1, call=wish, outcome=made_up_outcome(None, "Done.", "done"), contradictions=[])
        return parse_line(tmp_path, 0, acted.model_dump_json(exclude={"unaudited"}).encode()).audited

    wishes = [call("craft", item="stick"), call("go_to", x=1, z=2), call("go_to", target="Bo"), call("follow")]
    assert list(map(audited, wishes)) == [True, True, False, False]


@pytest.mark.parametrize(
    ("declared", "words"), [("sheared", "is not evidence"), (Journal("sheared", Arg("cuont")), "'cuont'")]
)
def test_evidence_that_makes_no_sense_is_refused_at_the_start(declared, words):
    class Faulty(Idle):
        evidence = declared

    with pytest.raises(BadInput, match=words):
        TOOLS.including(Faulty)


def test_a_walk_to_a_block_that_goes_meanwhile_is_not_done(stepped):
    async def script(residents, stage):
        ada = residents["Ada"]
        travel = ada.body.travel

        async def travel_and_lose_it(*args, **options):
            trip = await travel(*args, **options)
            await stage.command("setblock 9 64 0 minecraft:air")
            await ada.body.catch_up()
            return trip

        ada.body.travel = travel_and_lose_it
        return await ada.act(call("go_to", target="furnace"), "test")

    scene = 'blocks = [{ at = [9, 64, 0], block = "furnace" }]\nresidents = [{ name = "Ada", at = [0, 64, 0] }]'
    acted = stepped.stage(scene, script)
    assert (acted.outcome.code, acted.contradictions) == ("vanished", [])
