import random

import pytest

from colony.bench.leaderboard import words
from colony.bench.leaderboard.ranking import rank
from colony.bench.leaderboard.record import CONTROL, Lifespan
from colony.bench.leaderboard.validity import why_left_out
from colony.ledger import events


def standings(runs):
    (ranking,) = rank(runs).rankings
    return {each.contestant: each for each in ranking.standings}


def test_a_ledger_gives_lives_by_the_worlds_clock(play):
    game = play(days=2).decide(1)
    game.wait(6000)
    game.die("Bo")
    game.time += 11_000  # A night slept through takes no ticks.
    game.dawn()
    assert game.figures().lives == [Lifespan(days=1, died=False), Lifespan(days=0.25, died=True)]


def test_a_resident_who_never_comes_back_is_not_counted_as_dead_or_as_surviving(play):
    game = play().decide(1)
    game.wait(12_000)
    game.write(events.Disconnection, "Bo", reason="kicked")
    game.dawn()
    assert game.figures().lives[1] == Lifespan(days=0.5, died=False)


def test_a_child_lives_from_its_birth_and_old_age_is_no_failure_to_survive(play):
    game = play().decide(1)
    game.wait(6000)
    game.write(events.Born, "Kim", parents=("Ada", "Bo"), generation=1, time=game.time)
    game.write(events.Joined, "Kim", position=(0, 64, 0), time=game.time)
    game.wait(6000)
    game.write(events.Death, "Bo", damage="old_age", message="Bo died of old age")
    game.dawn()
    assert [(life.days, life.died) for life in game.figures().lives] == [(1, False), (0.5, False), (0.75, False)]


def test_a_stage_is_in_reach_only_if_the_run_is_to_last_until_dusk(play):
    starts = [(0, 0.2), (0, 0.6), (11_000, 0.2)]
    assert [play(time=time, days=days).figures().dawn_in_reach for time, days in starts] == [False, True, True]


def test_latency_is_of_decisions_with_timeouts_and_without_interrupts(play, run):
    game = play().decide(1).ask(900, purpose="diary").ask(0.001, error="cancelled")
    for seconds in range(1, 19):
        game.ask(seconds)
    own = standings([run("a", figures=game.ask(60, error="timeout").ask(60, error="timeout").figures())])["a"]
    assert (own.latency_median_seconds, own.latency_p95_seconds, own.cost_per_run_usd) == (10, 60, 0.22)


def test_what_a_resume_undid_was_still_paid_for(play):
    game = play().decide(1).ask(cost=1)
    saved = game.seq - 1
    game.ask(cost=2).also(events.Resumed, saved_seq=saved, undone_cost_usd=2, manifest=game.lines[0])
    assert game.figures().cost_usd == 3


def out_of_money(game):
    return game.also(events.Limit, limit="cost", reached=True, message="Spent.")


PLAYS = {
    "answers badly": (lambda game: game.miss(10, "broken_json"), None),
    "is slow": (lambda game: game.decide(2).miss(8, "timeout"), None),
    "uses up its tokens": (lambda game: game.decide(2).miss(8, "budget"), None),
    "idles until reflexes act": (lambda game: game.miss(6, "empty").decide(4, "reflex"), None),
    "has a rare outage": (lambda game: game.miss(9, "empty").miss(1, "provider_error"), None),
    "has an outage": (lambda game: game.decide(5).miss(5, "provider_error"), "(provider_error): 5 of 10."),
    "runs out of money": (lambda game: out_of_money(game).decide(5).miss(5, "budget"), "(budget): 5 of 10."),
    "is played by the fallback": (lambda game: game.decide(5).miss(5, "empty", True), "by the fallback: 5 of 10."),
    "is played by reflexes": (lambda game: game.decide(5).decide(5, "reflex"), "Reflex decisions: 5 of 10."),
    "meets engine faults": (lambda game: game.miss(9, "empty").decide(1, fault="engine"), "Engine faults: 1 of 10."),
    "decides nothing": (lambda game: game, "Nothing was decided."),
}


@pytest.mark.parametrize(("script", "reason"), PLAYS.values(), ids=PLAYS)
def test_a_models_run_is_left_out_only_for_what_is_not_its_own_doing(play, run, script, reason):
    found = why_left_out(run("a", figures=script(play()).figures()))
    assert found is None if reason is None else found.endswith(reason)


def test_the_control_needs_no_model_but_a_sound_engine(play, run):
    assert why_left_out(run(CONTROL, figures=play(CONTROL).decide(5).decide(5, "reflex").figures())) is None
    assert "Engine faults" in why_left_out(run(CONTROL, figures=play(CONTROL).decide(5, fault="engine").figures()))
    assert why_left_out(run("a", figures=run(CONTROL).figures)) == "No model decided."
    assert why_left_out(run(CONTROL, figures=run("a").figures)) == "A model played in the control."


def test_a_run_must_have_finished_though_all_may_have_died(play, run):
    endings = ("all_dead", "goal_met", "interrupted", "crashed", None)
    reasons = [why_left_out(run("a", figures=play().decide(1).figures(why))) for why in endings]
    assert [reason and reason[:17] for reason in reasons] == [None, None, *["It did not finish"] * 3]


def test_aid_that_the_scenario_offers_to_all_is_noted_and_ranked(play, run):
    (ranking,) = rank([run("a", figures=play(aid={"bread": 5}).decide(1).figures())]).rankings
    assert ranking.standings[0].rank == 1
    assert "Outside aid was on offer, to every contestant alike." in ranking.notes


def test_a_model_that_answers_badly_ranks_last_with_its_misses_shown(play, run):
    bad = run("bad", figures=play().miss(10, "broken_json").figures())
    found = standings([bad, run("good", score=300), run(CONTROL, score=200)])
    assert [(name, each.rank, each.missed_share) for name, each in found.items()] == [
        ("good", 1, 0),
        (CONTROL, 2, 0),
        ("bad", 3, 1),
    ]


def test_repeats_and_rotations_make_one_observation(run):
    runs = [run("a", 1, 100, repeat=1), run("a", 1, 300, repeat=2), run("a", 1, 600, rotation=1)]
    alone = standings(runs)["a"].score
    assert (alone.mean, alone.low) == (400, None)
    assert standings([*runs, run("a", 2, 200)])["a"].score == standings([run("a", 1, 400), run("a", 2, 200)])["a"].score


def test_scenarios_and_hashes_are_never_compared(run):
    board = rank([run("a"), run(CONTROL, hash="other"), run("b", scenario="island")])
    assert [(len(each.standings), each.pairs) for each in board.rankings] == [(1, [])] * 3
    assert all(each.standings[0].difference is None for each in board.rankings)
    assert ["2 hashes" in each.notes[0] for each in board.rankings] == [True, True, False]


def test_pairing_finds_a_lead_that_the_seeds_own_spread_would_hide(run):
    luck = {1: 100, 2: 400, 3: 250, 4: 700, 5: 30, 6: 500}
    runs = [run(CONTROL, seed, score, dawn_in_reach=False) for seed, score in luck.items() if seed != 6]
    runs += [run("a", seed, score + 50, dawn_in_reach=False) for seed, score in luck.items() if seed != 1]
    (ranking,) = rank(runs).rankings
    own, (pair,) = ranking.standings[0], ranking.pairs
    assert [(each.seed, each.value) for each in own.differences] == [(2, 50), (3, 50), (4, 50), (5, 50)]
    assert (own.difference, pair.apart) == (pair.difference, True)
    assert own.score.low < ranking.standings[1].score.mean
    assert words.finding(pair).startswith("a is ahead of scripted by 50 (higher on 4 of 4 seeds, p ")


def test_too_few_runs_are_said_to_be_so_and_the_seeds_named_are_enough(run):
    def pair(seeds):
        runs = [run(who, seed, score) for who, score in (("a", 2200), ("b", 1200)) for seed in range(seeds)]
        return rank(runs).rankings[0].pairs[0]

    assert words.finding(pair(3)) == (
        "Too few runs to tell a from b: a lead of 1,000 (higher on 3 of 3 seeds) would take about 7 seeds to confirm."
    )
    assert "at least 7 seeds" in words.finding(pair(1))
    assert (pair(6).apart, pair(7).apart) == (False, True)


@pytest.mark.parametrize("score", [1200, 5300])
def test_five_seeds_tell_a_working_colony_from_a_failing_one(run, score):
    levels = {"able": score, "idle": 30, CONTROL: score + 10}
    (ranking,) = rank(run(who, seed, level + seed) for who, level in levels.items() for seed in range(5)).rankings
    assert {(pair.first, pair.second) for pair in ranking.pairs if pair.apart} == {("able", "idle"), (CONTROL, "idle")}


def test_leaving_runs_out_cannot_quietly_flatter(run):
    runs = [run("lucky", 1, 3000), run("lucky", 2, 300, aborted="crashed", cost_usd=5, engine_faults=10)]
    runs += [run("lucky", 3, aborted="worker lost", figures=None), *(run(CONTROL, seed, 2000) for seed in (1, 2, 3))]
    (ranking,) = rank(runs).rankings
    lucky = ranking.standings[0]
    assert (lucky.rank, lucky.left_out, lucky.score_of_all, lucky.rank_of_all) == (1, 2, 1100, 2)
    assert (lucky.cost_per_run_usd, lucky.spent.usd, lucky.spent_on_left_out.usd) == (0.01, 5.01, 5)
    assert lucky.engine_fault_share == 0.5
    assert words.headline(ranking).endswith("It had 2 of 3 runs left out.")
    assert ranking.notes[-1].endswith("it would score 1,100 and rank 2.")


def test_a_pair_goes_by_its_shared_seeds_even_against_the_ranks(run):
    runs = [run("a", 1, 100), run("a", 2, 900), run("b", 1, 200), run("c", 3, 50)]
    found = [(pair.first, pair.second, pair.seeds) for pair in rank(runs).rankings[0].pairs]
    assert found == [("b", "a", 1), ("a", "c", 0), ("b", "c", 0)]


def test_an_unknown_cost_is_never_zero(play, run):
    runs = [run("local", figures=play().decide(1).ask(cost=None).figures()), run(CONTROL), run("lost", lost_usd=2)]
    runs += [run("partly", figures=play().decide(1).ask(cost=None).ask(cost=1).figures())]
    assert {name: (words.cost_per_run(each), words.spent(each.spent)) for name, each in standings(runs).items()} == {
        "local": ("unknown", "unknown"),
        "partly": ("unknown", "at least $1.00"),
        "lost": ("$0.0100", "at least $0.0100"),
        CONTROL: ("$0.00", "$0.00"),
    }


def test_equal_means_share_a_rank_whatever_the_order_of_the_records(run):
    runs = [run(who, seed, score + seed) for who, score in (("a", 5), ("b", 5), ("c", 1)) for seed in range(3)]
    assert [each.rank for each in standings(runs).values()] == [1, 1, 3]
    assert rank(random.Random(1).sample(runs, len(runs))) == rank(runs)
