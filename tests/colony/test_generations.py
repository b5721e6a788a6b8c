"""Births, childhood and old age, in real runs on flat land."""

import asyncio
import contextlib
import json
import re
import shutil

import pytest

import colony as library
from benchmarks.stand_ins.loopback import KEY, MODEL
from benchmarks.stand_ins.skills import endpoint
from colony.errors import BadInput
from colony.minds.mind import Decision
from colony.resident.homes import Homes
from colony.resident.resident import Resident
from colony.run.births import Births
from colony.run.replay.playing import replaying
from colony.run.replay.stretches import stretches_of
from colony.run.roles import private_tools
from colony.run.roster import mind_like
from colony.run.settings import ResidentSpec
from colony.scenario.file import load_scenario
from colony.scenario.user_code import UserCode
from colony.servers import rcon
from colony.servers.commands import WorldCommands
from colony.servers.remote import parse_address
from node_bridge.bot.events import Died
from node_bridge.process.runtime import ensure_runtime
from primitives.toolset import Toolset

HOUSE = """
days = 1
think_seconds = 0
fallback = false
blocks = [
  { at = [-4, 64, -4], to = [4, 67, 4], block = "oak_planks" },
  { at = [-3, 64, -3], to = [3, 66, 3], block = "air" },
  { at = [0, 64, 4], block = "oak_door[half=lower,facing=north]" },
  { at = [0, 65, 4], block = "oak_door[half=upper,facing=north]" },
  { at = [-3, 64, -3], to = [LAST_BED, 64, -3], block = "white_bed[part=head,facing=north]" },
  { at = [-3, 64, -2], to = [LAST_BED, 64, -2], block = "white_bed[part=foot,facing=north]" },
]
"""
NAMES = ("Ada", "Bo", "Cy", "Dee")


def house(folder, founders=2, beds=7, life="", world="", bread=20):
    people = (
        f'{{ name = "{name}", at = [{n - 2}, 64, 1], kit = {{ bread = {bread} }} }}'
        for n, name in enumerate(NAMES[:founders])
    )
    text = HOUSE.replace("LAST_BED", str(beds - 4)) + f"residents = [{', '.join(people)}]\nlife = {{ {life} }}\n"
    (path := folder / "house.toml").write_text(f'{text}world = {{ terrain = "flat"{world} }}\n', "utf-8")
    return path


class Wishes:
    """One object plays everybody. `wishes` has each resident's calls, which are made when an adult may make them."""

    name = "wishes"

    def __init__(self, **wishes):
        self.wishes, self.views = {name: list(calls) for name, calls in wishes.items()}, {}

    async def decide(self, view):
        self.views.setdefault(view.name, []).append(view)
        calls = self.wishes.get(view.name.partition("_")[0].title())
        if calls and (decision := calls[0](view)):
            calls.pop(0)
            return decision
        return Decision(tool="wait", args={"seconds": 1})


def ask(partner, name, when=lambda view: True):
    return lambda view: when(view) and Decision(tool="start_family", args={"partner": partner, "name": name})


def agree(view):
    return view.life.proposals and Decision(**view.life.proposals[0].step.model_dump())


def run(folder, mind, founders=2, **options):
    return library.run_colony(
        dict.fromkeys(NAMES[:founders], mind), **({} if "resume" in options else {"out": folder / "run"}), **options
    )


def events(folder, *kinds):
    return list(library.read_ledger(folder / "run", *kinds))


def outcomes(folder, tool="start_family"):
    return [(each.actor, each.outcome) for each in events(folder, "action") if each.call.tool == tool]


def bread(folder):
    return {each.actor: each.inventory.get("bread", 0) for each in events(folder, "items")}


def three_generations():
    def grown(name):
        return lambda view: name in view.life.partners and view.life.may_start_family

    return Wishes(
        Ada=[ask("Bo", "Kim")],
        Bo=[agree],
        Kim=[ask("Ada", "No", grown("Cy")), ask("Cy", "Lu")],
        Cy=[agree],
    )


LIVES = "childhood_days = 0.005, rest_days = 0.005, lifespan_days = [0.02, 0.03]"


@pytest.fixture(scope="module")
def dynasty(tmp_path_factory):
    folder, mind = tmp_path_factory.mktemp("dynasty"), three_generations()
    return folder, mind, run(folder, mind, 3, scenario=house(folder, 3, life=LIVES))


def test_two_who_agree_have_a_child_for_food_that_the_server_takes(dynasty):
    folder, mind, summary = dynasty
    assert [(each["name"], each["parents"], each["generation"]) for each in summary["births"]] == [
        ("Kim", ["Ada", "Bo"], 1),
        ("Lu", ["Kim", "Cy"], 2),
    ]
    assert sorted(name for name, outcome in outcomes(folder) if outcome.status == "done") == ["Ada", "Bo", "Cy", "Kim"]
    assert (summary["actions"]["false_successes"], summary["actions"]["audited"]) == (0, 1)
    given = [(each.actor, each.changes) for each in events(folder, "items") if each.reason not in ("kit", "died")]
    assert sorted(given) == [("Ada", {"bread": -4}), ("Bo", {"bread": -4}), ("Cy", {"bread": -8})]
    assert {each.reason for each in events(folder, "items")} == {"kit", "birth", "died"}
    first = mind.views["Kim"][0]
    assert (first.inventory, first.sheltered, first.life.child, first.life.parents) == ({}, True, True, ("Ada", "Bo"))
    assert "you cannot mine or fight" in first.text()
    assert any("Ada asks you to start a family" in view.text() for view in mind.views["Bo"])
    assert any(each.child for view in mind.views["Bo"] for each in view.neighbours if each.name == "Kim")
    assert [each.kind for each in events(folder) if each.actor == "Kim"][:2] == ["born", "joined"]


def test_nobody_has_a_child_with_a_parent(dynasty):
    (refusal,) = [outcome for _, outcome in outcomes(dynasty[0]) if outcome.status != "done"]
    assert refusal.message == "Ada is close kin of yours. You could ask Cy."


def test_the_old_die_one_by_one_by_a_recorded_rule_and_the_run_ends_with_the_last_child(dynasty):
    folder, mind, summary = dynasty
    assert (summary["ended"], summary["alive"], summary["residents"], summary["assisted"]) == ("all_dead", 0, 5, False)
    deaths, by_seq = events(folder, "death"), {each.seq: each for each in events(folder)}
    assert [each.damage for each in deaths] == ["old_age"] * 5
    assert deaths[-1].actor == "Lu"
    assert all(
        (by_seq[each.cause].command, by_seq[each.cause].purpose) == (f"kill {each.actor}", "rule") for each in deaths
    )
    ticks = {each.actor: each.tick for each in deaths}
    assert [ticks["Bo"] - ticks["Ada"], ticks["Cy"] - ticks["Bo"]] == pytest.approx([120, 120], abs=100)
    assert "You die of old age in" in mind.views["Ada"][0].text()
    assert "Ada died of old age" in mind.views["Lu"][-1].deaths
    assert any(each.what == "bread" for each in mind.views["Lu"][-1].drops) or "bread" in mind.views["Lu"][-1].inventory


@pytest.mark.slow
def test_a_run_with_births_replays_without_its_minds(dynasty):
    async def replay():
        (stretch,) = stretches_of(dynasty[0] / "run")
        async with replaying(stretch, ensure_runtime(print), UserCode(), [], print) as again:
            return await again.play(), again

    summary, again = asyncio.run(replay())
    assert (again.comparison.difference, again.comparison.wording, again.finished) == (None, None, True)
    assert summary["births"] == dynasty[2]["births"]


@pytest.mark.slow
def test_a_run_with_births_repeats_exactly(dynasty, tmp_path):
    run(tmp_path, three_generations(), 3, scenario=house(tmp_path, 3, life=LIVES))

    def facts(folder):
        return [each.model_dump(exclude={"wall"}) for each in events(folder)[1:-1]]

    assert facts(tmp_path) == facts(dynasty[0])


def remember(view):
    return Decision(tool="remember", args={"name": "cradle"})


@pytest.mark.slow
def test_a_resume_undoes_a_birth_that_was_cut_off_and_keeps_a_child_that_was_saved(tmp_path, monkeypatch):
    def couple():
        return Wishes(Ada=[ask("Bo", "Kim")], Bo=[agree], Kim=[remember])

    take, killed = Births._take, tmp_path / "killed"

    async def take_and_be_killed(self, shares):
        await take(self, shares)
        shutil.copytree(tmp_path / "run", killed / "run")

    with monkeypatch.context() as patch:
        patch.setattr(Births, "_take", take_and_be_killed)
        scenario = house(tmp_path, life="lifespan_days = [1, 2]", world=', switches.whitelist = "Ada,Bo"')
        run(tmp_path, couple(), scenario=scenario, until=lambda event: event.kind == "born")

    before = couple()
    summary = run(killed, before, resume=killed / "run", until=lambda e: e.kind == "action" and e.actor == "kim")
    assert before.views["Ada"][0].inventory == {"bread": 20}
    assert [each["name"] for each in summary["births"]] == ["kim"]

    after = Wishes()
    summary = run(killed, after, resume=killed / "run", until=lambda e: e.kind == "action" and e.actor == "kim")
    assert (summary["alive"], len(summary["births"]), bread(killed)) == (3, 1, {"Ada": 16, "Bo": 16, "kim": 0})
    kim, was = after.views["kim"][0], before.views["kim"][0]
    assert (list(kim.places), kim.life.parents, kim.life.child) == (["cradle"], ("Ada", "Bo"), True)
    assert kim.life.seconds_left + kim.time // 20 == pytest.approx(was.life.seconds_left + was.time // 20, abs=1)
    assert after.views["Ada"][0].life.lacks == "rest"
    assert kim.learned and kim.learned == before.views["kim"][-1].learned
    assert not any(each.changes for each in events(killed, "items") if each.reason == "resumed")


@pytest.mark.slow
def test_on_a_server_a_child_takes_no_players_login_and_needs_nothing_but_rcon(colony, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("COLONY_RCON_PASSWORD", "sesame")
    server = colony.start(
        "server", "--port", 0, "--flat", "--switch", "whitelist=Ada,Bo", COLONY_RCON_PASSWORD="sesame"
    )
    game, remote = (server.stdout.readline().rpartition(" at ")[2].strip() for _ in range(2))

    async def command(text):
        async with rcon.connect(parse_address(remote), "sesame") as console:
            return await console.run(text)

    assert "operator" in asyncio.run(command("op Boss"))
    mind = Wishes(Ada=[ask("Bo", "Boss")])
    run(tmp_path / "bare", mind, server=game, until=lambda e: e.kind == "action" and e.actor == "Ada")
    ((_, refusal),) = outcomes(tmp_path / "bare")
    assert (refusal.fault, mind.views["Ada"][0].life.lacks) == ("world", "server")
    assert "without RCON" in refusal.message and "without RCON" in caplog.text

    scenario = house(tmp_path, life="lifespan_days = [0.007, 1]")
    scenario.write_text("guest = false\n" + scenario.read_text().replace('terrain = "flat"', ""))
    mind = Wishes(Ada=[ask("Bo", "Boss")], Bo=[agree])
    summary = run(tmp_path, mind, scenario=scenario, server=game, rcon=remote, until=lambda e: e.kind == "death")
    (child,) = (each["name"] for each in summary["births"])
    assert re.fullmatch(r"boss_\w{4}", child)
    assert [outcome.status for _, outcome in outcomes(tmp_path)] == ["done", "done"]
    assert (mind.views[child][0].sheltered, bread(tmp_path)["Bo"]) == (True, 16)
    assert [(each["name"], each["cause"]) for each in summary["deaths"]] == [("Ada", "old_age")]
    assert "not whitelisted" in asyncio.run(command(f"whitelist remove {child}"))


@pytest.mark.slow
def test_guests_change_a_whitelist_only_if_their_scenario_asks_for_children(colony, tmp_path, monkeypatch):
    monkeypatch.setenv("COLONY_RCON_PASSWORD", "sesame")
    server = colony.start(
        "server", "--port", 0, "--flat", "--switch", "whitelist=Ada,Bo", COLONY_RCON_PASSWORD="sesame"
    )
    game, remote = (server.stdout.readline().rpartition(" at ")[2].strip() for _ in range(2))
    # Or they would first have to build a house of their own.
    monkeypatch.setattr("colony.resident.families.Homes", lambda *given: Homes(*given[:2], lambda _: False))

    def play(folder, life):
        folder.mkdir()
        scenario = house(folder)
        scenario.write_text(re.sub(r"life = .*", life, scenario.read_text()).replace('terrain = "flat"', ""))
        mind = Wishes(Ada=[ask("Bo", "Kim")], Bo=[agree])
        where = {"scenario": scenario, "server": game, "rcon": remote}
        run(folder, mind, **where, until=lambda e: e.kind == "action" and e.call.tool == "start_family")
        return [each.command for each in events(folder, "intervention") if "whitelist" in each.command]

    assert play(tmp_path / "unasked", "") == []
    assert "`births = true`" in outcomes(tmp_path / "unasked")[0][1].message
    assert len(play(tmp_path / "asked", "life.births = true")) == len(events(tmp_path / "asked", "born")) == 1


@pytest.mark.slow
def test_old_age_is_the_cause_though_the_news_was_lost_with_the_connection(tmp_path, monkeypatch):
    command, hear = WorldCommands.command, Resident._hear

    async def and_cut_off(self, text):
        reply = await command(self, text)
        if text == "kill Ada":
            await self._rcon.run("kick Ada")
        return reply

    monkeypatch.setattr(WorldCommands, "command", and_cut_off)
    monkeypatch.setattr(Resident, "_hear", lambda self, event: isinstance(event, Died) or hear(self, event))
    scenario = house(tmp_path, life="lifespan_days = [0.002, 1]")
    run(tmp_path, Wishes(), scenario=scenario, days=0.1, until=lambda event: event.kind == "death")
    assert events(tmp_path, "disconnected")
    assert [(each.actor, each.damage) for each in events(tmp_path, "death")] == [("Ada", "old_age")]


def matchmaker(view):
    if asked := re.search(r"(\w+) asks you to start a family", view):
        return "start_family", {"partner": asked[1], "name": "Kim"}
    if "You are Ada" in view and "You could start a family" in view:
        return "start_family", {"partner": "Bo", "name": "Kim"}
    return "wait", {"seconds": 4}


@pytest.mark.slow
def test_a_models_child_keeps_its_team_and_shares_the_cap_also_after_a_resume(colony, tmp_path, monkeypatch):
    monkeypatch.setenv("COLONY_API_KEY", KEY)
    scenario = house(tmp_path, founders=3)
    text = scenario.read_text().replace('"Cy",', '"Cy", team = "blue",')
    text = re.sub(r'"(Ada|Bo)",', r'\g<0> team = "red",', text)
    scenario.write_text(text + 'teams = [{ name = "blue" }, { name = "red", without = ["craft"] }]\n')
    with contextlib.closing(endpoint(matchmaker)) as server:
        options = ("--mind", "llm", "--base-url", server.url, "--no-dashboard")
        first = colony("run", scenario, *options, "--model", MODEL, "--days", 0.012, "--seed", 1, "--out", "run")
        assert "4 of 4 (1 born here) alive" in first.stdout and "Kim was born to Ada and Bo" in first.stdout
        assert any("You could start a family with Bo." in each["messages"][1]["content"] for each in server.requests)
        before = len(bills := events(tmp_path, "usage"))
        cap = 2 * sum(each.cost_usd for each in bills)
        second = colony("run", "--resume", "run", *options, "--days", 0.04, "--max-cost", cap)
        assert second.returncode == 0, second.stderr
        kims = [each for each in server.requests if "You are Kim" in each["messages"][1]["content"]]
    bills, summary = events(tmp_path, "usage"), json.loads((tmp_path / "run" / "summary.json").read_text())
    assert all("Kim" in {each.actor for each in part} for part in (bills[:before], bills[before:]))
    assert "cost" in {each.limit for each in events(tmp_path, "limit")}
    assert cap >= summary["cost_usd"] == pytest.approx(sum(each.cost_usd for each in bills), abs=1e-5)
    assert "budget" in {each.why for each in events(tmp_path, "undecided") if each.actor == "Kim"}
    assert not any(tool["function"]["name"] == "craft" for each in kims for tool in each["tools"])
    assert "Your team: 'red', of Ada, Bo, Kim." in kims[-1]["messages"][1]["content"]


def test_a_team_has_its_own_share_of_the_population_and_none_of_its_rivals_beds(tmp_path):
    path = house(tmp_path, founders=4, beds=2, life="population = 7")
    text = re.sub(r'"(Ada|Bo)",', r'\g<0> team = "red",', path.read_text())
    text = re.sub(r'"(Cy|Dee)",', r'\g<0> team = "blue",', text).replace("bread = 20", "bread = 20, red_bed = 1")
    path.write_text(text + 'teams = [{ name = "blue" }, { name = "red" }]\n')
    mind = Wishes(Ada=[lambda _: Decision(tool="place", args={"item": "red_bed"})])
    library.run_colony(dict.fromkeys(NAMES, mind), scenario=path, days=0.01, seed=1, out=tmp_path / "run")
    red, blue = (mind.views[name][-1].life for name in ("Bo", "Cy"))
    assert (red.population, blue.population, red.spare_beds - blue.spare_beds) == (3, 3, 1)


@pytest.mark.parametrize("births", [True, False])
def test_a_resident_with_tools_of_its_own_is_offered_start_family_only_with_births(tmp_path, births):
    path = house(tmp_path, life=f"births = {str(births).lower()}")
    path.write_text(path.read_text().replace('"Ada",', '"Ada", without = ["craft"],'))
    scenario = load_scenario(str(path))
    assert ("start_family" in private_tools(scenario, scenario.residents[0], Toolset.built_in())) == births


def test_a_child_gets_a_new_mind_unless_that_would_lose_how_its_parents_was_set_up():
    class Plain:
        name = "plain"

    class Configured(Plain):
        def __init__(self, model="dear"):
            self.model = model

    class Fertile(Configured):
        def offspring(self):
            return Fertile(self.model) if self.model else 1 / 0

    plain, configured, fertile = Plain(), Configured("cheap"), Fertile("cheap")
    assert type(made := mind_like(ResidentSpec("Ada", plain))) is Plain and made is not plain
    assert mind_like(ResidentSpec("Ada", plain), shared=True) is plain
    assert mind_like(ResidentSpec("Ada", configured)) is configured
    assert (made := mind_like(ResidentSpec("Ada", fertile))).model == "cheap" and made is not fertile
    assert mind_like(ResidentSpec("Ada", configured, new_mind=Configured)).model == "dear"
    with pytest.raises(BadInput, match="No mind like Ada's could be made"):
        mind_like(ResidentSpec("Ada", Fertile(None)))
