"""A colony run from a program."""

import asyncio
import json

import pytest

import colony

PAIR = """
[world]
terrain = "flat"
seed = 7
[[residents]]
name = "Ada"
[[residents]]
name = "Bo"
kit = { diamond = 2 }
[[residents]]
name = "Cy"
"""


class Silent:
    name = "silent"

    async def decide(self, view):
        raise colony.NoDecision("timeout")


class Cheer(colony.Tool):
    """Cheer."""

    async def perform(self, ctx):
        return (await ctx.act("say", text="Hooray")).message


class Cheering:
    name = "cheering"

    async def decide(self, view):
        return colony.Decision(tool="cheer", args={})


class Digging:
    name = "digging"

    async def decide(self, view):
        return colony.Decision(tool="dig", args={"x": 3, "y": 64, "z": 3})


@pytest.fixture
def scenario(tmp_path):
    (path := tmp_path / "three.toml").write_text(PAIR)
    return path


def test_minds_take_a_scenarios_places_with_their_own_tools_until_told_to_stop(scenario, tmp_path):
    seen = []
    summary = colony.run_colony(
        {"Zed": Cheering(), "Ada": Silent()},
        scenario=scenario,
        tools=[Cheer],
        fallback=False,
        on_event=seen.append,
        until=lambda event: event.kind == "speech" and event.actor == "Zed",
        out=tmp_path / "out",
    )
    assert (seen[0].minds, seen[0].seed) == ({"Ada": "silent", "Zed": "cheering", "Cy": "scripted"}, 7)
    assert {"diamond": 2} in [event.inventory for event in seen if event.kind == "items" and event.actor == "Zed"]
    assert {event.origin.kind for event in seen if event.kind == "decision" and event.actor == "Ada"} == {"waiting"}
    assert summary["ended"] == "interrupted" and seen[-1].tick < 400
    assert [event.seq for event in colony.read_ledger(tmp_path / "out")] == [event.seq for event in seen]


def test_a_run_that_is_cancelled_or_whose_callback_raises_is_summed_up_and_can_be_resumed(scenario, tmp_path):
    minds, out = {"Ada": colony.ScriptedMind()}, tmp_path / "out"

    def fail(event):
        if event.kind == "decision":
            raise LookupError("mine")

    async def program():
        def cancel(event):
            if event.kind == "decision" and not running.cancelling():
                running.cancel()

        running = asyncio.create_task(colony.arun_colony(minds, scenario=scenario, seed=0, out=out, on_event=cancel))
        await asyncio.wait([running])
        assert running.cancelled() and json.loads((out / "summary.json").read_text())["ended"] == "interrupted"
        with pytest.raises(LookupError, match="mine"):
            await colony.arun_colony(minds, resume=out, on_event=fail)

    asyncio.run(program())
    first, *rest = colony.read_ledger(out, "manifest", "resumed", "ended")
    assert (first.seed, rest[-2].kind, rest[-1].why) == (0, "resumed", "interrupted")


def test_on_a_server_its_residents_are_guests(tmp_path, monkeypatch):
    monkeypatch.setenv("COLONY_DATA_DIR", str(tmp_path))

    async def program():
        async with colony.open_world(terrain="flat", speed=1) as host:
            await host.command("fill 3 64 3 3 66 3 oak_planks")
            minds, out = {"Ada": Digging()}, tmp_path / "out"
            await colony.arun_colony(minds, server=host.address, out=out, until=lambda event: event.kind == "action")
            return host.address

    address = asyncio.run(program())
    manifest, dug, *_ = colony.read_ledger(tmp_path / "out", "manifest", "action")
    assert (manifest.server, manifest.clock, dug.outcome.status) == (address, "1", "refused")
    assert "somebody's work" in dug.outcome.message


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"minds": [Silent()]}, "gives each name its mind"),
        ({"minds": {"Ada": Silent}}, "is a class"),
        ({"days": "1"}, "`days` is above 0"),
        ({"scenario": "famin"}, "The built-in scenarios are"),
        ({"scenario": "famine", "resume": "old"}, "Leave out `scenario`"),
        ({"server": "localhost", "seed": 1}, "for the embedded world"),
        ({"on_event": asyncio.sleep}, "not async"),
        ({"tools": Cheer}, "list of classes"),
    ],
)
def test_a_bad_argument_is_named_and_leaves_nothing(arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(colony.BadInput, match=words):
        colony.run_colony(**{"minds": {"Ada": Silent()}} | arguments)
    assert list(tmp_path.iterdir()) == []


def test_a_scenarios_own_code_runs_only_when_allowed_and_beside_the_callers_tools(scenario, tmp_path):
    (tmp_path / "more.py").write_text(
        "import colony\nclass Nod(colony.Tool):\n    'Nod.'\n    async def perform(self, ctx): return 'Nodded.'\n"
    )
    scenario.write_text(f'tool_files = ["more.py"]\n{PAIR}')
    arguments = {"scenario": scenario, "out": tmp_path / "out", "tools": [Cheer], "until": lambda _: True}
    with pytest.raises(colony.BadInput, match=r"more\.py.*allow_code=True"):
        colony.run_colony({"Ada": Cheering()}, **arguments)
    assert colony.run_colony({"Ada": Cheering()}, allow_code=True, **arguments)["ended"] == "interrupted"
    assert {"nod", "cheer"} <= set(next(colony.read_ledger(tmp_path / "out")).tools)


def test_a_ledger_that_is_not_there_is_refused_at_the_call(tmp_path):
    with pytest.raises(colony.BadInput, match="is not a run"):
        colony.read_ledger(tmp_path)
    with pytest.raises(colony.BadInput, match="no kind of event 'deaths'"):
        colony.read_ledger(tmp_path, "deaths")
