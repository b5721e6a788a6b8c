"""What a mind is told of the run's aim and score."""

import pytest

from colony import Decision, run_colony


class Woodcutter:
    name = "woodcutter"

    def __init__(self):
        self.views = []

    async def decide(self, view):
        self.views.append(view)
        return (
            Decision(tool="wait", args={"seconds": 5})
            if view.inventory
            else Decision(tool="collect", args={"item": "wood"})
        )


@pytest.mark.slow
def test_a_mind_is_told_the_score_and_the_time_left_also_after_a_resume(tmp_path):
    before, after, folder = Woodcutter(), Woodcutter(), tmp_path / "run"
    summary = run_colony({"Ada": before}, days=0.03, seed=2, terrain="plains", out=folder)
    first, last = before.views[0], before.views[-1]
    assert 30 <= first.aim.seconds_left <= 36
    for view in before.views:
        left = max(0, first.aim.seconds_left - (view.time - first.time) / 20)
        assert view.aim.seconds_left == pytest.approx(left, abs=1)
    assert first.aim.score < last.aim.score == summary["score"]
    assert (last.aim.stage, last.aim.progress, last.aim.goal) == (0, summary["progress"], "")
    assert [(lack.key, lack.have, lack.need) for lack in last.aim.lacks] == [("first_dawn", 0, 1)]
    assert "Aim: Reach the highest stage" in last.text() and "Stage 1 lacks: " in last.text()

    run_colony({"Ada": after}, days=0.04, resume=folder)
    assert after.views[0].aim.score == summary["score"]
    assert 0 < after.views[0].aim.seconds_left <= 12
