import pytest
from playwright.sync_api import expect

from colony.dashboard.report import write_report
from colony.ledger import events
from tests.page.test_in_chromium import FAINT_TEXT, ROGUE, slide

pytestmark = pytest.mark.slow


def born(run, tick, name, generation, *parents):
    run(events.Born(tick=tick, actor=name, parents=parents, generation=generation, time=tick))
    run(events.Joined(tick=tick, actor=name, time=tick, position=(0.5, 64, 0.5)))


def three_generations(run):
    born(run, 5000, "Kit", 1, "Ada", "Cy")
    born(run, 9000, ROGUE, 1, "Bo", "Di")
    born(run, 40_000, "Wilhelmina_Third", 2, "Kit", ROGUE)
    run(events.Death(tick=45_000, actor="Ada", damage="old_age", message="Ada died of old age"))
    run(events.Death(tick=46_000, actor="Bo", damage="arrow", message="Bo was shot"))
    run(events.Ended(tick=50_000, why="days_over", cpu_seconds=1))


def follows_the_slider(page):
    names = page.locator("#family .person")
    expect(names).to_have_text(["Ada", "Cy", "Bo", "Di", "Kit", ROGUE, "Wilhelmina_Third"])
    expect(page.locator("#family path")).to_have_count(6)
    expect(page.locator("#family .dead")).to_contain_text(["Old age: Day 2", "Died: Day 2"])
    assert page.locator("#family img").count() == 0
    assert page.evaluate(FAINT_TEXT) == []
    page.locator("#family").get_by_role("button", name="Born").last.click()
    expect(page.locator("#evidence")).to_contain_text(f"was born to Kit and {ROGUE}")
    page.keyboard.press("Escape")
    page.locator("#time").fill("1000")
    expect(page.locator("#family")).to_be_empty()


def test_the_family_tree_grows_live_follows_the_slider_and_is_in_a_report(run, tab, tmp_path):
    run.begin("Ada", "Bo", "Cy", "Di")
    page = tab.open(run.serve())
    expect(page.locator("#family")).to_be_empty()
    three_generations(run)
    follows_the_slider(page)
    slide(page, 6000)
    expect(page.locator("#family .person")).to_have_text(["Ada", "Cy", "Bo", "Di", "Kit"])
    expect(page.locator("#family .dead")).to_have_count(0)
    write_report(tmp_path / "run", tmp_path / "report.html")
    follows_the_slider(tab.open((tmp_path / "report.html").as_uri()))
