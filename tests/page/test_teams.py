import pytest
from playwright.sync_api import expect

from colony.dashboard.report import write_report
from colony.ledger import events
from colony.ledger.file import new_ledger
from colony.resident.recording.manifest import manifest
from colony.servers.layout import Speed
from colony.servers.target import Target

pytestmark = pytest.mark.slow


def test_the_page_shows_each_team_and_the_winner(tab, tmp_path):
    teams, goal = {"Ada": "red", "Bo": "blue"}, "Hold a <b>bucket</b>."
    with new_ledger(tmp_path, print) as ledger:
        ledger.record(
            manifest(Target(), Speed(), dict.fromkeys(teams, "scripted"), teams, days=1, team_goals={"blue": goal})
        )
        for name in teams:
            ledger.record(events.Joined(tick=1, actor=name, time=1, position=(0.5, 64, 0.5)))
        ledger.record(events.GoalMet(tick=200, goal=goal, time=200, team="blue"))
        ledger.record(events.Ended(tick=200, why="goal_met", cpu_seconds=None))
    write_report(tmp_path, tmp_path / "report.html")
    panel = tab.open((tmp_path / "report.html").as_uri()).locator("#teams")
    expect(panel).to_contain_text("blue won, by its goal.")
    expect(panel.locator("tbody tr")).to_contain_text([goal, "red Ada"])
