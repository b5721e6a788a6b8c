"""The reference values are SciPy 1.17's."""

import random

import pytest

from benchmarks.intervals import STAGES, coverage, scores, told_apart
from colony.bench.leaderboard.inference import Jumps, SeedSample, holm
from colony.bench.leaderboard.ranking import STAGED, UNSTAGED, rank
from colony.bench.leaderboard.record import Lifespan
from colony.bench.leaderboard.seeds import by_seed
from colony.bench.leaderboard.student import beyond, critical
from colony.bench.leaderboard.survival import survival


@pytest.mark.parametrize(
    ("freedom", "chance", "t"),
    [
        *((1, 0.05, 12.706205), (2, 0.05, 4.302653), (3, 0.05, 3.182446), (4, 0.05, 2.776445), (9, 0.05, 2.262157)),
        *((30, 0.05, 2.042272), (999, 0.05, 1.962341), (1, 0.001, 636.619249), (4, 0.0001, 15.544101)),
        *((19, 1e-06, 7.069118), (6, 0.9, 0.131076)),
    ],
)
def test_quantiles_of_t_are_scipys(freedom, chance, t):
    assert critical(chance, freedom) == pytest.approx(t, abs=1e-6)
    assert beyond(t, freedom) == pytest.approx(chance, rel=1e-5)


def test_without_jumps_it_is_scipys_paired_t_test():
    sample = SeedSample.between([3, 9, 4, 12, 7], [1, 5, 5, 6, 2], Jumps(0))
    assert sample.p_value() == pytest.approx(0.06141597)
    assert (sample.estimate().low, sample.estimate().high) == (-0.2455, 6.6455)


def test_equal_values_give_the_exact_binomial_bound_and_one_value_gives_no_interval():
    five = SeedSample.of([2000] * 5, STAGED).estimate()
    assert (five.low, five.high) == pytest.approx((2000 * (1 - 0.52182375), 2000 + 521.82375))
    one = SeedSample.between([5000], [0], STAGED)
    assert (one.estimate().low, one.estimate().high, one.p_value()) == (None, None, 1)


def test_p_is_below_five_percent_just_when_the_interval_excludes_zero():
    dice, seen = random.Random(1), set()
    for _ in range(200):
        seeds, chances = dice.randint(2, 12), dice.choices(list(STAGES.values()), k=2)
        sample = SeedSample.between(*(scores(dice, each, seeds) for each in chances), STAGED)
        excluded = not sample.estimate().low <= 0 <= sample.estimate().high
        assert (sample.p_value() < 0.05) == excluded
        seen.add((excluded, sample.mean > 0))
    assert len(seen) == 4


def test_holm_steps_down_and_keeps_the_order():
    assert holm([0.04, 0.01, 0.03, 0.5, 0.005]) == pytest.approx([0.09, 0.04, 0.09, 0.5, 0.025])


@pytest.mark.parametrize("chances", STAGES.values(), ids=STAGES)
def test_intervals_cover_the_truth_and_equals_are_seldom_told_apart(chances):
    for seeds in (3, 5, 10):
        assert coverage(chances, seeds, trials=500) >= 0.93
        assert told_apart(chances, seeds, trials=200) <= 0.06


def test_a_plain_t_interval_would_not_cover():
    assert coverage((0, 0.1, 0.9), 5, trials=200, jumps=Jumps(0)) < 0.6


def test_a_gambler_is_not_put_ahead_of_a_steady_player_with_the_same_mean():
    assert told_apart((1 / 3, 0, 0, 2 / 3), 5, trials=300, rival=(0, 0, 1)) <= 0.05


def test_among_six_equals_any_false_finding_is_rare(run):
    dice, false = random.Random(3), 0
    for _ in range(60):
        runs = [run(who, seed, dice.gauss(400, 80), dawn_in_reach=False) for who in "abcdef" for seed in range(6)]
        false += any(pair.apart for pair in rank(runs).rankings[0].pairs)
    assert false <= 5  # Unadjusted, fifteen pairs give 29.


def test_the_seeds_said_to_be_needed_find_the_lead_about_four_times_in_five():
    gap = UNSTAGED.size * 2**0.5
    needed = SeedSample(mean=30, spread=30 * 2**0.5, seeds=3, fall=gap, rise=gap).seeds_needed(0.05)
    assert 0.72 <= told_apart((1,), needed, lead=30, trials=300) <= 0.9
    assert SeedSample.between([1, 2], [2, 1], UNSTAGED).seeds_needed(0.05) is None


def lives(*days):
    """Negative for those who were still alive."""
    return [Lifespan(days=abs(each), died=each > 0) for each in days]


def test_survival_is_scipys_kaplan_meier(run):
    runs = [run("a", 1, lives=lives(0.2, 0.5, -0.3, -1, -2)), run("a", 2, lives=lives(0.5, 1.2, 1.6, -0.5, -2))]
    steps = survival(by_seed(runs))
    assert [step.days for step in steps] == [0, 0.2, 0.5, 1.2, 1.6, 2]
    assert [step.alive.mean for step in steps] == pytest.approx([1, 0.9, 0.675, 0.50625, 0.3375, 0.3375], abs=1e-4)


def test_more_residents_or_repeats_of_the_same_fate_do_not_narrow_the_band(run):
    fates = [lives(0.6, 0.6), *[lives(-2, -2)] * 17, lives(0.6, -2), lives(0.6, 1.5)]
    few = survival(by_seed([run("a", seed, lives=each) for seed, each in enumerate(fates)]))
    many = [run("a", seed, repeat=n, lives=each * 50) for seed, each in enumerate(fates) for n in range(1 + seed % 3)]
    assert survival(by_seed(many)) == few
    # With nobody lost from sight, the jackknife is the plain spread of the seeds' shares.
    assert few[-1].alive == SeedSample.of([0, *[1] * 17, 0.5, 0], Jumps(1)).estimate(0, 1)


def test_the_band_covers_the_truth_when_colonies_die_together(run):
    dice, covered = random.Random(4), 0
    for _ in range(100):
        fates = [lives(*[0.7 if dice.random() < 0.3 else -2] * 4) for _ in range(8)]
        end = survival(by_seed([run("a", seed, lives=each) for seed, each in enumerate(fates)]))[-1].alive
        covered += end.low <= 0.7 <= end.high
    assert covered >= 95
