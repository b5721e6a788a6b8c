"""Teams: what each is told, what it keeps to itself, and who wins."""

import pytest

from colony.errors import BadInput
from colony.run.display import summary_text

TEAMS = """
days = 0.012
think_seconds = 0.5
briefing = "For all."
world = { terrain = "flat", barren = true }
blocks = [{ at = [0, 64, 3], block = "chest", contents = { apple = 5 }, known = true, team = "red" }]

[[teams]]
name = "red"
briefing = "For red."
places = { camp = [9, 64, 9] }
goal = { says = "Bo has sticks.", holds = [{ items = { stick = 4 }, resident = "Bo" }], known_to = ["Ada"] }

[[teams]]
name = "blue"
without = ["craft"]
goal = { says = "Have sticks.", holds = [{ items = { stick = 4 } }] }

[[residents]]
name = "Ada"
team = "red"
briefing = "For Ada."
at = [0, 64, 0]
kit = { oak_planks = 2 }

[[residents]]
name = "Bo"
team = "red"
at = [3, 64, 0]

[[residents]]
name = "Cy"
at = [0, 64, -5]
kit = { oak_planks = 2 }

[[residents]]
name = "Dee"
at = [3, 64, -5]
"""
STICKS = ("craft", {"item": "stick", "count": 4})


def test_teams_keep_their_secrets_across_a_resume_and_one_wins_by_its_goal(stage):
    first = stage.play(
        TEAMS, Ada=[("request", {"item": "apple"}), STICKS], Cy=[STICKS], Dee=[("request", {"item": "dirt"})]
    )
    assert not first["goal"]["met"], "red's sticks are not with Bo, and they are not blue's"
    assert [each.why for each in stage.events("undecided") if each.actor == "Cy"] == ["invalid_call"]
    assert len({job.job for job in stage.events("job")}) == 2
    before = stage.views
    last = stage.resume(0.05, Ada=[("give", {"to": "Bo", "item": "stick", "count": 4})])
    for views in (before, stage.views):
        ada, bo, cy = (views[name][-1] for name in ("Ada", "Bo", "Cy"))
        assert [each.briefing for each in (ada, bo, cy)] == [
            "For all. For red. For Ada.",
            "For all. For red.",
            "For all.",
        ]
        assert (bo.team, bo.stock, [*bo.places], [job.item for job in bo.jobs]) == (
            "red",
            {"apple": 5},
            ["camp"],
            ["apple"],
        )
        assert (cy.team, cy.stock, cy.places, [job.item for job in cy.jobs]) == ("blue", {}, {}, ["dirt"])
        assert [each.name for each in cy.neighbours] == ["Dee"]
        assert sorted(each.name for each in cy.rivals) == ["Ada", "Bo"]
        assert (ada.wanted[0].holders, bo.wanted, cy.wanted[0].holders) == (("Bo",), (), ("Cy", "Dee"))
        assert not any(secret in cy.text() for secret in ("For red", "apple", "camp", "Bo has"))
        assert ["Bo has sticks" in each.text() for each in (ada, bo)] == [True, False]
    (met,) = stage.events("goal_met")
    assert (met.team, last["ended"]) == ("red", "goal_met")
    assert (last["contest"]["winner"], last["contest"]["by"], last["contest"]["over"]) == ("red", "goal", True)
    assert "Result: red won, by its goal." in summary_text(stage.tally, stage.run)
    assert any(each["player"] == "Bo" and each["tick"] <= met.tick + 2 for each in stage.journal("picked_up"))


@pytest.mark.slow
def test_without_a_goal_the_higher_score_wins_and_each_team_is_shown_its_own(stage):
    text = """
days = 0.02
world = { terrain = "flat", barren = true }
blocks = [{ at = [2, 64, 0], to = [2, 65, 0], block = "oak_log" }]
teams = [{ name = "red" }, { name = "blue" }]
residents = [{ name = "Ada", at = [0, 64, 9], kit = { diamond = 9 } }, { name = "Bo", at = [0, 64, 0] }]
"""
    contest = stage.play(text, Bo=[("collect", {"item": "oak_log", "count": 2})])["contest"]
    blue, red = contest["teams"]
    assert (contest["winner"], contest["by"], blue["founders"]) == ("blue", "score", ["Bo"])
    assert [stage.views[name][-1].aim.score for name in ("Bo", "Ada")] == pytest.approx(
        [blue["score"], red["score"]], abs=0.5
    )
    assert blue["score"] > red["score"] + 1


def test_residents_added_by_an_option_join_the_smallest_team(stage):
    assert [each.team for each in stage.load(TEAMS).filled_to(7)] == [
        "red",
        "red",
        "blue",
        "blue",
        "red",
        "blue",
        "red",
    ]


@pytest.mark.slow
def test_a_goal_that_the_kits_meet_is_refused(stage):
    with pytest.raises(BadInput, match="The goal of blue is met before anybody has done anything"):
        stage.play(TEAMS + "kit = { stick = 4 }")
