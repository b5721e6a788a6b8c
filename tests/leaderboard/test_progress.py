"""Progress within a stage, the plain interval, and goals."""

import pytest

from colony.bench.leaderboard.document import document
from colony.bench.leaderboard.inference import success_rate
from colony.bench.leaderboard.ranking import rank
from colony.bench.leaderboard.record import CONTROL
from colony.bench.leaderboard.sheets import standings_csv
from colony.bench.leaderboard.words import headline
from colony.ledger import events

from .test_outputs import printed


def test_progress_tells_minds_apart_within_a_stage_where_the_score_cannot(run):
    shares = {CONTROL: (0.8, 0.9, 0.75, 0.85, 0.8), "a": (0.3, 0.3, 0.35, 0.25, 0.4)}
    board = rank(
        run(who, seed, 2100 + 30 * share, progress=share) for who in shares for seed, share in enumerate(shares[who])
    )
    (ranking,) = board.rankings
    assert [pair.apart for pair in (*ranking.pairs, *ranking.level_pairs)] == [False, True]
    behind = ranking.standings[1]
    assert behind.level.mean == 2.32
    # The differences have a mean of -0.5 and a deviation of 0.1, and t is 2.776 for five seeds.
    assert (behind.plain_level_difference.low, behind.plain_level_difference.high) == (-0.6242, -0.3758)
    assert behind.level_difference.low < -0.6242 and -0.3758 < behind.level_difference.high < 0
    assert behind.plain_difference.high < 0 < behind.difference.high
    for text in (printed(board), document(board)):
        for part in ("plain t -19 to -11", "plain t -0.62 to -0.38", "scripted is ahead of a by 0.50 stages"):
            assert part in text
        assert "Goal met" not in text


def test_the_same_lead_on_two_seeds_is_no_finding(run):
    board = rank(run(who, seed, 2100, progress=lead) for who, lead in (("a", 0.25), (CONTROL, 0)) for seed in (1, 2))
    assert not board.rankings[0].level_pairs[0].apart


@pytest.mark.parametrize(
    ("shares", "expected"),
    [
        ([1] * 5, (1, 0.4782, 1)),
        ([0] * 5, (0, 0, 0.5218)),
        ([1, 1, 1, 0, 0], (0.6, 0.1466, 0.9473)),
        ([1, 1, 0.5, 0, 0], (0.5, 0.0527, 0.9473)),
        ([1, 0] * 500, (0.5, 0.4685, 0.5315)),
        ([1], (1, None, None)),
    ],
)
def test_a_success_rate_has_the_clopper_pearson_interval(shares, expected):
    assert tuple(success_rate(shares).model_dump().values()) == pytest.approx(expected, abs=1.1e-4)


def test_a_goal_scenario_has_a_success_rate(play, run):
    missed = play(goal="A hut").decide(1).figures()
    met = play(goal="A hut").decide(1).also(events.GoalMet, goal="A hut", time=5).figures("goal_met")
    board = rank(run("a", seed, figures=figures) for seed, figures in enumerate([met, met, missed, met, missed]))
    assert [row.goal_met for row in board.runs] == [True, True, False, True, False]
    for text in (printed(board), document(board)):
        assert all(part in text for part in ("Goal met", "60%", "15% to 95%"))
    assert standings_csv(board).endswith(",0.6,0.1466,0.9473\r\n")


def test_the_headline_gives_the_goal_before_the_score(run):
    results = {"quick": (8, True), "idle": (30, False)}
    board = rank(run(who, seed, score, goal_met=met) for who, (score, met) in results.items() for seed in (1, 2))
    assert headline(board.rankings[0]).startswith("Goal met: quick 100%, idle 0%. idle has the highest mean score")
