import pytest

from colony.analysis.score.result import Check, Validity
from colony.bench.leaderboard.files import write_leaderboard
from colony.bench.leaderboard.ranking import rank
from colony.bench.leaderboard.record import CONTROL, Figures, Lifespan, RunRecord

pytestmark = pytest.mark.slow


def record(number, seed):
    name = f"<img src=x>{'model' * 9}{number}" if number else CONTROL
    check = Check(key="fallback", label="", count=0, of=9, share=0, limit=0.1, passed=True, events=[])
    verdict = Validity(kind="informative" if number else "no_model", headline="", reasons=[], checks=[check])
    counts = dict.fromkeys(("actions", "engine_faults", "requests", "unpriced_requests", "tokens"), 0)
    figures = Figures(
        ended="completed", score=number * 500 + seed, stage=number // 2, dawn_in_reach=True, verdict=verdict,
        lives=[Lifespan(days=seed / 2, died=True), Lifespan(days=2, died=False)], decisions={"llm": 9}, undecided={},
        cost_usd=number**3 / 100, out_of_money=False, latencies_ms={900: 9}, **counts,
        progress=seed / 4, goal_met=seed < number, played_rules=2, recorded_score=None,
    )  # fmt: skip
    return RunRecord(contestant=name, scenario="hardcore", seed=seed, hash="abc", folder="runs", figures=figures)


def test_a_leaderboard_of_twelve_draws_its_plots_alone_and_fits_a_phone(tab, tmp_path):
    board = rank(record(number, seed) for number in range(12) for seed in (1, 2, 3))
    address = write_leaderboard(board, tmp_path)[0].as_uri()
    page = tab.page
    page.goto(address)
    assert tab.requests == [address]
    assert page.locator("script, img").count() == 0
    assert page.locator("circle.seed").count() == 12 * 3 + 11 * 3
    assert page.locator("polygon.band").count() == page.locator(".tall .mean").count() == 12
    means = page.eval_on_selector_all(".strip .mean", "all => all.map(mark => mark.getBoundingClientRect().x)")[:12]
    assert means == sorted(set(means), reverse=True)
    grounds = set()
    for scheme, width in (("light", 1100), ("dark", 340)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        grounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(grounds) == 2
