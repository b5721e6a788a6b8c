"""The scenarios that cannot be solved without talking, and what of talk outlasts a resume."""

from collections import Counter

import pytest

from colony.bench.own_code import OwnCode
from colony.bench.plan import BenchPlan
from colony.dashboard.frames import frame_at
from colony.dashboard.index import Index
from colony.errors import BadInput
from colony.scenario.file import BUILT_IN, load_scenario


def text_of(name, **keys):
    return "".join(f'{key} = "{value}"\n' for key, value in keys.items()) + (BUILT_IN / f"{name}.toml").read_text()


def dealt(name, seed):
    scenario = load_scenario(name)
    return scenario.model_copy(update={"world": scenario.world.model_copy(update={"seed": seed})}).dealt()


@pytest.mark.parametrize("name", ["vaults", pytest.param("collapse", marks=pytest.mark.slow)])
@pytest.mark.parametrize("mind", ["scripted", "silent"])
def test_the_control_succeeds_only_if_it_is_heard(stage, name, mind):
    text = text_of(name, **{"mind": mind} if mind == "silent" else {}).replace("days = 0.1", "days = 0.02")
    summary = stage.play(text, scripted=True)
    assert stage.events("speech")
    assert (summary["goal"]["met"], summary["actions"]["false_successes"]) == (mind == "scripted", 0)


@pytest.mark.slow
def test_a_wrong_guess_in_a_vault_is_final_and_no_view_has_the_answer(stage):
    guesses = [("place", {"item": item, "x": 0, "y": 64, "z": 2}) for item in ("red_wool", "blue_wool")]
    stage.play(
        text_of("vaults").replace("days = 0.1", "days = 0.01"), Ada=[*guesses, ("dig", {"x": 0, "y": 64, "z": 2})]
    )
    assert (len(stage.journal("placed")), stage.journal("broke")) == (1, [])
    answer = dealt("vaults", 0).goal.blocks[0].block
    for view in stage.views["Ada"]:
        assert answer not in view.model_dump_json(exclude={"inventory", "recent", "blocks", "craftable"})
        assert [each.doing for each in view.neighbours] == [None, None]


def test_secrets_vary_with_the_seed_and_agree_with_what_is_told():
    answers = Counter()
    for seed in range(20):
        vaults, collapse = dealt("vaults", seed), dealt("collapse", seed)
        wanted, holds = vaults.goal.blocks[1].block, collapse.events[1].blocks[0].at
        assert f"Bo must place {wanted} at" in vaults.residents[0].briefing
        assert list(vaults.residents[1].kit) == sorted(vaults.residents[1].kit)
        assert "Bo must stand over {},{},{} ".format(*holds) in collapse.events[0].news
        answers.update([wanted, holds])
    assert max(answers.values()) <= 5
    assert dealt("vaults", 3) == dealt("vaults", 3).dealt()


@pytest.mark.parametrize(
    ("decks", "words"),
    [('[["stone"]]', "two or more"), ('[["a", [1, 2, 3]]]', "two or more"), ('[["a", "b"], ["b", "c"]]', "only once")],
)
def test_a_bad_shuffle_is_refused(stage, decks, words):
    with pytest.raises(BadInput, match=words):
        stage.load(f"shuffle = {decks}")


def test_a_shuffled_position_moves_with_whatever_stands_there_and_however_it_is_written(stage):
    text = """
shuffle = [[[-3, 64, 2], [9, 65, -7]]]
briefing = "The pig is at -3, 64, 2 (no. 1, -3,64,2), not at -3, 64, 20."
places = { sty = [-3, 64, 2] }
creatures = [{ kind = "pig", at = [-3, 64, 2] }, { kind = "cow", at = [0.3, 64, 0.1] }]
"""
    stories = {
        (each.places["sty"], each.creatures[0].at, each.creatures[1].at, each.briefing)
        for each in (stage.load(f"{text}world.seed = {seed}").dealt() for seed in range(8))
    }
    assert stories == {
        ((-3, 64, 2), (-2.5, 64, 2.5), (0.3, 64, 0.1), "The pig is at -3,64,2 (no. 1, -3,64,2), not at -3, 64, 20."),
        ((9, 65, -7), (9.5, 65, -6.5), (0.3, 64, 0.1), "The pig is at 9,65,-7 (no. 1, 9,65,-7), not at -3, 64, 20."),
    }


def test_a_shuffle_that_makes_nonsense_says_where(stage):
    nonsense = ", ".join(f'"zzzq{n}"' for n in range(99))
    scenario = stage.load(f'shuffle = [["bread", {nonsense}]]\nresidents = [{{ name = "Ada", kit = {{ bread = 1 }} }}]')
    with pytest.raises(BadInput, match=r"`shuffle` spoils the scenario's residents\.0\.kit"):
        scenario.dealt()


def test_the_silent_control_joins_a_bench_without_leave_to_run_code():
    code = OwnCode(BenchPlan(scenarios=["vaults"], seeds=[1], models=[{"mind": "silent"}]), {})
    code.check(allowed=False)
    assert [each.label for each in code.plan.models] == ["silent"]


TEAMS = """
days = 0.01
world = { terrain = "flat", barren = true }
teams = [{ name = "red" }, { name = "blue" }]
residents = [{ name = "Ada", team = "red" }, { name = "Bo", team = "red" }, { name = "Cy", team = "blue" }]
"""


@pytest.mark.slow
def test_each_teams_leader_and_what_was_said_outlast_a_resume(stage):
    for_bo, for_cy = ("vote", {"name": "Bo"}), ("vote", {"name": "Cy"})
    stage.play(TEAMS, Ada=[for_bo, ("say", {"text": "under the oak", "to": "Bo"})], Bo=[for_bo], Cy=[for_bo, for_cy])
    summary = stage.resume(0.02, Bo=[("vote", {"name": "Ada"})])
    first = {name: views[0] for name, views in stage.views.items()}
    assert [first[name].leader for name in ("Bo", "Cy")] == ["Bo", "Cy"]
    assert [said.text for said in first["Bo"].heard] == ["under the oak"]
    assert {(each.team, each.leader, each.how) for each in stage.events("leader")} == {
        ("red", "Bo", "elected"),
        ("blue", "Cy", "elected"),
        ("red", "Ada", "handed_on"),
    }
    (index := Index(stage.run)).refresh()
    cards = frame_at(index, index.last_seq, 0, 0).residents
    assert summary["leaders"] == sorted(card.name for card in cards if card.leader) == ["Ada", "Cy"]


NEWS = """
days = 0.02
world = { terrain = "flat", barren = true }
teams = [{ name = "red" }, { name = "blue" }]
residents = [{ name = "Ada", team = "red" }, { name = "Bo", team = "blue" }, { name = "Cy", team = "blue" }]
events = [{ after_seconds = 1, to = ["Ada"], news = "The floor is rotten." }]
"""


@pytest.mark.slow
def test_news_ends_a_wait_once_and_each_team_is_told_its_own_score(stage):
    long = ("wait", {"seconds": 600})
    stage.play(NEWS, Ada=[long, long], Bo=[long], Cy=[long])
    assert [(each.actor, each.code) for each in stage.events("interrupt")] == [("Ada", "spoken_to")]
    assert [view.news for view in stage.views["Ada"]] == [(), ("The floor is rotten.",)]
    scores = {team.name: team.score for team in stage.tally.teams.result().teams}
    told = {name: views[-1].aim.score for name, views in stage.views.items()}
    assert told == {"Ada": scores["red"], "Bo": scores["blue"], "Cy": scores["blue"]}
    assert scores["red"] < scores["blue"] < stage.tally.scorer.standing().score
