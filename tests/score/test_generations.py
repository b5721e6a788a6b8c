"""Stage 7, the pillars of generations and knowledge, and a team's score."""

import pytest

from benchmarks.scribe import Scribe
from colony.analysis.score.scorer import Scorer
from colony.ledger import events
from tests.score.colonies import CHEST, NAMES, STEPS, at_stage, criteria, hand_on, metrics, start


def test_a_colony_that_is_handed_on_before_its_industry_reaches_the_top_without_a_founder():
    scribe, scorer = at_stage(5)
    hand_on(scribe)
    for name in NAMES:
        scribe.die(name, "old_age")
    assert scorer.standing().stage == 5
    for _ in range(2):
        scribe.smelt("Kit", "raw_iron", "iron_ingot", 32)
        scribe.harvest("Lou", "wheat", 31)
        scribe.dawn()
    assert (scorer.standing().stage, scorer.result().alive) == (7, 2)


def test_old_age_costs_nothing():
    scribe, scorer = at_stage(5)
    scribe.write(events.Experience, "Ada", level=3, points=30)
    before = scorer.standing().score
    for name in NAMES:
        scribe.write(events.Intervention, name, command=f"kill {name}", purpose="rule")
        scribe.die(name, "old_age")
    assert scorer.standing().score == before


def test_a_child_earns_nothing_until_it_is_raised_and_a_dead_one_costs():
    scribe, scorer = start(life=events.LifeRules(childhood_days=2, population=20))
    idle, twin = start()
    scribe.bear("Kit", "Ada", "Bo")
    for each in (scribe, idle):
        each.dawn()
    assert scorer.standing().score == twin.standing().score
    for each in (scribe, idle):
        each.dawn()
    assert [metrics(scorer)[key] for key in ("children", "generations", "population")] == [1, 1, 11]
    scribe.die("Kit")
    assert scorer.standing().score < twin.standing().score


@pytest.mark.parametrize(
    ("founders_logs", "heirs_item", "met"), [(99, "oak_log", 1), (100, "oak_log", 0), (0, "sand", 0)]
)
def test_the_colony_born_must_outwork_the_founders_in_supplies(founders_logs, heirs_item, met):
    scribe, scorer = start()
    scribe.bear("Kit", "Ada", "Bo")
    scribe.gather("Ada", "oak_log", founders_logs)
    scribe.gather("Kit", heirs_item, 100 if heirs_item == "oak_log" else 1000)
    scribe.dawn(), scribe.dawn()
    assert criteria(scorer)["heirs_day"].have == met


@pytest.mark.parametrize(
    ("author", "reader", "characters", "books", "heirlooms"),
    [("Ada", "Kit", 40, 1, 1), ("Ada", "Bo", 40, 1, 0), ("Kit", "Ada", 40, 1, 0), ("Ada", "Ada", 40, 0, 0),
     ("Ada", "Kit", 39, 0, 0)],
)  # fmt: skip
def test_a_book_counts_when_somebody_else_reads_it(author, reader, characters, books, heirlooms):
    scribe, scorer = start()
    scribe.bear("Kit", "Ada", "Bo")
    scribe.write(events.Read, "Kit", title="Found", author="Bo", digest="from a kit")
    for number in range(3):
        scribe.publish(author, reader, f"book {number}", characters)
    assert (metrics(scorer)["books"], criteria(scorer)["heirloom"].met) == (books, heirlooms)


def test_a_mechanism_counts_once_while_it_stands_and_only_if_residents_built_it():
    scribe, scorer = start()
    scribe.pen("Ada", 3, 0)
    for y in (64, 65):
        scribe.write(events.BlockChanged, "Ada", change="placed", block="iron_door", at=(0, y, 0))
    for at in ((0, 64, 0), (0, 65, 0), (0, 64, 0), (9, 64, 9)):
        scribe.write(events.Worked, "Bo", at=(1, 64, 0), block="lever", moved_at=at, moved="iron_door")
    assert metrics(scorer)["mechanisms"] == 1
    scribe.write(events.BlockChanged, "Ada", change="broke", block="iron_door", at=(0, 65, 0))
    assert metrics(scorer)["mechanisms"] == 0


def test_a_team_scores_as_it_would_alone_and_its_rivals_earn_nothing_from_it():
    team, rivals, (_, alone) = Scorer(only=NAMES), Scorer(only=["Yan", "Zed"]), at_stage(7)
    scribe = Scribe([*NAMES, "Yan", "Zed"], lambda event: (team.add(event), rivals.add(event)))
    for step in STEPS:
        step(scribe)
    assert team.standing() == alone.standing()
    assert (rivals.result().founders, rivals.standing().stage) == (2, 1)
    assert {key for key, value in metrics(rivals).items() if value} == {"population", "days", "health"}

    scribe.take("Yan", "oak_log", 20, CHEST)
    scribe.write(events.BlockChanged, "Zed", change="broke", block="furnace", at=(1, 64, 1))
    assert (metrics(team)["storage"], metrics(team)["furniture"]) == (0, metrics(alone)["furniture"] - 1)
