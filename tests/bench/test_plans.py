"""Reading a plan, the order of its runs, and the most that it can cost."""

import json
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.stand_ins.loopback import KEY
from colony.bench.attempts import Attempts
from colony.bench.bench import Bench
from colony.bench.cost import dollars
from colony.cli.bench import bench as bench_command
from colony.errors import BadInput
from colony.llm.providers import Rates
from colony.minds.llm import largest_request
from primitives.toolset import Toolset

EXAMPLE = Path(__file__).parents[2] / "docs" / "plan.toml"
HEAD = 'scenarios = ["hardcore"]\nseeds = [1, 2]\n'
THREE = 'models = [{ model = "a" }, { model = "b" }, { model = "c" }]\n'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "scenarios is missing"),
        (HEAD + "repeat = 2", "line 3: unknown key 'repeat'. The nearest known key is 'repeats'"),
        (HEAD + "version = 2", "needs a newer colony-bridge"),
        (HEAD.replace("2]", "1]"), "seeds: 1 is there twice"),
        (HEAD.replace("hardcore", "hardcor"), "'hardcor' is no file beside the plan, and none of bridge"),
        (HEAD.replace('"hardcore"', '"famine", "famine"'), "Two are called 'famine'"),
        (HEAD.replace("hardcore", "gone.toml"), "scenarios: Cannot read"),
        (HEAD + 'models = [{ model = "Scripted" }]', "is the control"),
        (HEAD + 'models = [{ model = "a" }, { model = "A" }]', "give each a `name` of its own"),
        (HEAD + 'models = [{ model = "a", provider = "olama" }]', "models[1].provider: There is no provider"),
        (HEAD + 'models = [{ model = "a", name = "\\u001b[2J" }]', "models[1].name: a name is one line"),
        (HEAD + f'models = [{{ model = "a", api_key = "{KEY}" }}]', "a plan holds no keys"),
        (HEAD + f'models = [{{ model = "a", base_url = "http://127.0.0.1/v1?key={KEY}" }}]', "cannot hold a password"),
        (HEAD + THREE + 'teams = [{ models = ["a", "d"] }]', "there is no model 'd'"),
        (HEAD + THREE + 'bots = 2\nteams = [{ models = ["a", "b", "c"] }]', "Raise `bots`"),
        (HEAD + THREE + "rates.d = { input = 1, output = 1 }", "no entry of `models` has the `model` 'd'"),
        (HEAD + 'budget.day = "calendar"', "by the calendar"),
        (HEAD + "budget.cost_usd = inf", "budget.cost_usd"),
        (f'scenarios = ["famine"]\nseeds = {list(range(101))}\nrepeats = 100', "10,100 runs, and the most is 10,000"),
    ],
)
def test_a_bad_plan_is_refused_by_its_key(write, text, words):
    with pytest.raises(BadInput) as refusal:
        Bench(write(text))
    assert words in str(refusal.value) and KEY not in str(refusal.value)


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        ('server.address = "vanilla"', "fresh embedded world"),
        ('residents = [{name="Bo", scripted=true}]', "`scripted`"),
    ],
)
def test_a_scenario_that_could_not_be_ranked_is_refused(write, scenario, words):
    write(scenario, "mine.toml")
    with pytest.raises(BadInput, match=words):
        Bench(write(HEAD.replace("hardcore", "mine.toml")))


def test_the_plan_overrides_a_scenario_beside_it(write):
    write(
        'days = 3\nfallback = true\ntimeout = 9\nbase_url = "http://127.0.0.1:1/v1"\nworld = { seed = 9, speed = 1 }\n'
        "budget = { tokens_per_day = 7, max_output_tokens = 8 }\n"
        'residents = [{ name = "Eva", provider = "ollama", model = "hers" }]',
        "mine.toml",
    )
    plan = 'days = 0.5\nbots = 2\nbudget.tokens_per_day = 70\nmodels = [{ model = "a", provider = "vllm" }]'
    bench = Bench(write(HEAD.replace("hardcore", "mine.toml") + plan))
    control, model = (bench.order(fixture).scenario for fixture in bench.fixtures[:2])
    assert [model[key] for key in ("name", "days", "fallback", "timeout", "base_url")] == ["mine", 0.5, False, 9, None]
    assert (model["world"]["seed"], model["world"]["speed"]) == (1, "max")
    assert (model["budget"]["tokens_per_day"], model["budget"]["max_output_tokens"]) == (70, 8)
    assert [(each["name"], each["provider"], each["model"]) for each in model["residents"]] == [
        ("Eva", "vllm", "a"),
        ("Ada", "vllm", "a"),
    ]
    assert [each["model"] for each in control["residents"]] == [None, None]


def test_runs_go_round_by_round_with_the_control_first(write):
    fixtures = Bench(write(HEAD + "repeats = 2\n" + THREE)).fixtures
    assert [f"{each.contestant[0]}{each.seed}" for each in fixtures[:8]] == "s1 a1 b1 c1 s2 b2 c2 a2".split()  # noqa: SIM905
    assert [each.repeat for each in fixtures] == [1] * 8 + [2] * 8


@pytest.mark.parametrize("bots", [3, 4, 10])
def test_each_model_of_a_team_gets_each_role_once_a_seed(write, bots):
    bench = Bench(write(HEAD + THREE + f'bots = {bots}\nteams = [{{ name = "mix", models = ["a", "b", "c"] }}]'))
    orders = [bench.order(each).scenario for each in bench.fixtures if each.contestant == "mix"]
    roles = Counter((run["world"]["seed"], each["name"], each["model"]) for run in orders for each in run["residents"])
    assert len(roles) == 2 * bots * 3 and set(roles.values()) == {1}
    assert all({each["model"] for each in run["residents"]} == {"a", "b", "c"} for run in orders)


def test_any_names_get_plain_folders_of_their_own(write):
    names = ["a/b", "a-b", "a:b", "A_b", "../..", "模型", "x" * 99 + "1", "x" * 99 + "2"]
    models = ", ".join(f'{{ model = "{name}" }}' for name in names)
    keys = [each.key for each in Bench(write(f"{HEAD}models = [{models}]")).fixtures]
    assert len(set(keys)) == 18 and all(
        key.isascii() and key.islower() and "/" not in key and len(key) < 99 for key in keys
    )


def test_the_bound_is_every_allowance_at_the_dearer_rate_or_else_the_cap(write, tmp_path):
    budget = f"budget = {{ tokens_per_day = {100_000 - largest_request(Toolset.built_in())}, cost_usd = 50 }}"
    terms = f"bots = 2\ndays = 1\n{budget}\nrates.a = {{ input = 1, output = 4 }}\n"
    bench = Bench(write(HEAD + terms + 'models = [{ model = "a" }, { model = "b" }]'))

    def bound(**listed):
        return bench.bound(bench.fixtures, listed, Attempts(tmp_path / "none"))

    # Two seeds, two founders and four children, two days that can be touched, and 100,000 tokens with the last
    # request's excess.
    # Input may be written to a cache, which costs a quarter more.
    assert bound(a=Rates(input=9, output=9), b=Rates(input=2, output=1)).most_usd == pytest.approx(2.4 * 4 + 2.4 * 2.5)
    assert bound(b=Rates(input=0, output=0)).most_usd == pytest.approx(9.6)
    assert bound(b=Rates(input=100, output=100)).most_usd == 50
    unknown = bound()
    assert (unknown.most_usd, unknown.models[1].most_usd) == (50, None)
    assert "which is its cap" in unknown.lines()[0] and "not known" in unknown.lines()[2]
    assert list(map(dollars, (3.201, 0.00001, 0.3, 0.1004))) == ["$3.21", "$0.0001", "$0.30", "$0.1004"]


@pytest.mark.parametrize(("life", "lives"), [("births = false", 3), ("population = 9", 9), ("population = 2", 3)])
def test_the_bound_counts_all_who_may_live(write, tmp_path, life, lives):
    write(f"days = 1\nlife = {{ {life} }}", "s.toml")
    bench = Bench(write('scenarios = ["s.toml"]\nseeds = [1]\nbots = 3\nmodels = [{ model = "a" }]'))
    (share,) = bench.bound(bench.fixtures, {}, Attempts(tmp_path / "none")).models
    assert share.most_tokens == lives * 2 * (600_000 + largest_request(Toolset.built_in()))


def test_a_dry_run_of_the_example_writes_nothing(tmp_path, capsys):
    bench_command(EXAMPLE, tmp_path / "out", dry_run=True, as_json=True)
    out, err = capsys.readouterr()
    result = json.loads(out)
    assert (result["runs"], result["finished"]) == (25, 0)
    assert f"It can cost at most {dollars(result['cost']['most_usd'])}" in err
    assert not (tmp_path / "out").exists()
