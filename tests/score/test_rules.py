import itertools

import pytest

from colony.analysis.score import pillars
from colony.analysis.score.prices import prices
from colony.analysis.score.result import MOST_CITED
from colony.analysis.score.scorer import STAGE
from colony.ledger import events
from colony.scenario.founders import founders
from recipes import VERSIONS, load_book
from tests.score.colonies import CHEST, NAMES, STEPS, TABLE, at_stage, forge, start


@pytest.mark.parametrize(("stage", "key"), [(stage, key) for stage, needs in TABLE.items() for key in needs])
def test_one_short_of_any_figure_misses_the_stage_and_says_which(stage, key):
    (scribe, scorer), need = at_stage(stage - 1), TABLE[stage][key]
    short = need - (20 if key == "chest" else 1)
    STEPS[stage - 1](scribe, **{key: short})
    score = scorer.result()
    assert (score.stage, score.stages[stage].status) == (stage - 1, "next")
    assert [(each.key, each.have, each.need) for each in score.stages[stage].criteria if not each.met] == [
        (key, short, need)
    ]
    assert 0.5 <= score.progress < 1
    assert [line.rpartition(" (")[2] for line in score.missing] == [f"{short} of {need})"]


def test_the_whole_ladder_cites_its_events_and_adds_up():
    _, scorer = at_stage(7)
    score = scorer.result()
    assert [stage.status for stage in score.stages] == ["met"] * 8
    for stage in score.stages:
        assert all(0 < len(each.events) <= MOST_CITED and max(each.events) <= stage.seq for each in stage.criteria)
    assert score.score == round(7000 + sum(each.weighted for each in score.pillars), 2)
    assert [each.weight for each in score.pillars] == [3, 2, 2, 2, 1.5, 1]
    assert all(each.weighted for each in score.pillars)
    assert scorer.standing().model_dump() == {"stage": 7, "score": score.score, "progress": 1, "criteria": []}
    gdp = score.gdp
    totals = [sum(share.value for share in shares) for shares in (gdp.by_source, gdp.by_resident, gdp.by_item)]
    assert totals == [gdp.total] * 3 == [sum(sum(profile.work.values()) for profile in score.profiles)] * 3


@pytest.mark.parametrize(("dead", "stage"), [(5, 1), (6, 0)])
def test_half_of_the_founders_must_see_the_first_dawn_and_no_stage_is_skipped(dead, stage):
    scribe, scorer = start()
    for name in NAMES[-dead:]:
        scribe.die(name)
    assert scorer.result().stage == 0
    scribe.dawn()
    forge(scribe)
    assert scorer.result().stage == stage


def test_founders_who_are_off_the_server_survive_only_once_they_see_a_dawn():
    scribe, scorer = start()
    for name in NAMES[:6]:
        scribe.write(events.Disconnection, name, reason="kicked")
    scribe.dawn()
    scribe.write(events.Joined, NAMES[0], time=scribe.time, position=(0.5, 64, 0.5))
    assert scorer.result().missing == ["founders alive at the first dawn (4 of 5)"]
    scribe.dawn()
    assert scorer.result().stage == 1


def test_a_stage_is_kept_when_everybody_dies():
    scribe, scorer = at_stage(3)
    before = scorer.result()
    for name in NAMES:
        scribe.die(name)
    after = scorer.result()
    assert (after.stages[:4], after.score < before.score) == (before.stages[:4], True)
    assert after.pillars[-1].metrics[-1].label == "Deaths (10 starve)"


@pytest.mark.parametrize(("count", "needs"), [(3, [3, 2, 3, 1, 3, 2, 2]), (25, [25, 13, 25, 8, 25, 13, 8])])
def test_figures_scale_with_the_founders_and_round_up(count, needs):
    stages = start(founders(count))[1].result().stages
    need = {each.key: each.need for stage in stages for each in stage.criteria}
    assert [need[key] for key in ("meals", "diners", "iron_ingots", "iron_tools", "jobs", "pairs", "trades")] == needs


def test_an_idle_colony_that_never_dies_stays_at_stage_one():
    scribe, scorer = start()
    for _ in range(1000):
        scribe.dawn()
    assert scorer.result().score < STAGE + 100


def test_gdp_is_what_each_step_adds():
    (scribe, scorer), price = start(), prices(load_book())
    scribe.gather("Ada", "oak_log", 1)
    scribe.craft("Ada", "oak_planks", 4, oak_log=1)
    scribe.craft("Bo", "crafting_table", 1, oak_planks=4)
    gdp = scorer.result().gdp
    assert {share.name: share.value for share in gdp.by_source} == {"forestry": 20, "crafting": 50}
    assert gdp.total == price["crafting_table"]


@pytest.mark.parametrize("version", [VERSIONS[0], VERSIONS[-1]])
def test_prices_rise_along_the_recipes_of_the_version(version):
    price = prices(load_book(version))
    assert price["dirt"] < price["raw_iron"] < price["iron_ingot"] < price["iron_pickaxe"] / 3
    assert price["beef"] < price["cooked_beef"] < price["crafting_table"] < price["furnace"]
    assert price["iron_block"] == 9 * price["iron_ingot"]
    assert ("copper_pickaxe" in price) == (version == VERSIONS[-1])


def test_a_stage_outweighs_a_hundred_days_of_grinding_at_everything():
    """Ten residents, at 100 coins each every ten seconds, with every item made and every tie used."""
    coins = 10 * 100 * 120 * 100
    most = {"gdp": coins, "transfers": coins, "storage": coins, "specialisation": 3, "coordination": 90, "tier": 5}
    most |= {"goods": 1500, "items": 1500, "equipment": 100, "shelters": 100, "population": 200}
    most |= {"children": 200, "generations": 50, "conflict": 0, "deaths": 0, "room": 10_000}
    most |= {"processed": 100_000, "experience": 100_000}
    points = {
        key: [rule.points(most.get(metric, 2000)) for metric, rule in rules.items()]
        for key, rules in pillars.RULES.items()
    }
    assert sum(pillars.weigh(*each)[1] for each in points.items()) < STAGE


def test_each_metric_grows_ever_more_slowly():
    for rule in (rule for rules in pillars.RULES.values() for rule in rules.values() if rule.rate > 0):
        points = [rule.points(n * rule.step) for n in range(8)]
        gains = [b - a for a, b in itertools.pairwise(points)]
        assert all(a > b > 0 for a, b in itertools.pairwise(gains)), rule


STOOD_IN = events.Origin(name="scripted", kind="fallback", why="timeout")
WAITED = events.Origin(name="waiting", kind="waiting", why="timeout")


@pytest.mark.parametrize(
    ("trouble", "kind", "reason"),
    [
        (lambda scribe: scribe.grant("Ada", {"bread": 1}), "informative", None),
        (lambda scribe: [scribe.act("Ada", "dig", "llm", "mind") for _ in range(9)], "informative", None),
        (lambda scribe: scribe.act("Ada", "dig", "llm", "engine"), "confounded", "Engine faults: 1 of 4 (25.0%)"),
        (lambda scribe: scribe.act("Ada", "dig", STOOD_IN), "confounded", "Fallback decisions"),
        (lambda scribe: scribe.act("Ada", "wait", WAITED), "confounded", "Fallback decisions"),
        (lambda scribe: scribe.act("Ada", "flee", "reflex"), "confounded", "Reflex decisions: 1 of 4"),
        (lambda scribe: scribe.act("Bo", "dig"), "confounded", "Scripted decisions: 1 of 4"),
        (lambda scribe: scribe.write(events.Lag, ticks=300, seconds=30), "confounded", "Ticks lost to lag: 300 of 600"),
        (lambda scribe: scribe.write(events.Ended, why="crashed", cpu_seconds=1), "confounded", "Broken-off"),
        (lambda scribe: scribe.grant("Ada", {"bread": 1}, "aid"), "assisted", "Later interventions: 1."),
    ],
)
def test_the_verdict_names_what_stood_between_the_model_and_the_score(trouble, kind, reason):
    scribe, scorer = start(minds=dict.fromkeys(NAMES, "llm"), models={"Ada": "some-model"})
    for _ in range(3):
        scribe.act("Ada", "dig", "llm")
    trouble(scribe)
    verdict = scorer.result().verdict
    assert (verdict.kind, [each.startswith(reason) for each in verdict.reasons]) == (kind, [True] if reason else [])


@pytest.mark.parametrize(
    ("set_up", "unhelped"),
    [
        ({"command": "time set 0"}, True),
        ({"command": "give Ada minecraft:diamond 64", "items": {"diamond": 64}}, False),
        ({"command": "effect give Ada minecraft:resistance infinite 4 true"}, False),
    ],
)
def test_the_verdict_does_not_say_that_nothing_helped_after_a_kit_or_an_effect(set_up, unhelped):
    scribe, scorer = start(minds=dict.fromkeys(NAMES, "llm"))
    scribe.write(events.Intervention, "Ada", **set_up)
    scribe.act("Ada", "dig", "llm")
    assert ("nothing" in scorer.result().verdict.headline) == unhelped


def test_a_scripted_run_is_a_baseline_and_what_was_not_measured_says_so():
    scribe, scorer = start(server="localhost:25565", clock="1", aid={"bread": 2})
    scribe.act("Ada", "dig")
    verdict = scorer.result().verdict
    assert (verdict.kind, verdict.reasons) == ("no_model", ["No model decided.", "Offers of outside aid: 1."])
    assert [check.key for check in verdict.checks if check.of == 0] == ["false_successes", "lag"]


def test_a_meal_off_a_campfire_is_help_as_one_from_a_furnace_is():
    scribe, scorer = start()
    scribe.grant("Ada", {"beef": 1})
    scribe.store("Ada", "beef", 1, CHEST, "campfire")
    scribe.stow("Ada", CHEST, "campfire", "smelted", {"beef": -1, "cooked_beef": 1})
    scribe.take("Ada", "cooked_beef", 1, CHEST, "campfire")
    scribe.give("Ada", NAMES[1], "cooked_beef", 1)
    scribe.eat(NAMES[1], "cooked_beef")
    assert scorer.colony.trade.value.value == prices(load_book())["cooked_beef"]
