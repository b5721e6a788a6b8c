"""The benchmark that benches a user's minds against the control."""

import json
import re

import pytest

from benchmarks import baselines

IDLE = """
from colony import Decision

class Idle:
    async def decide(self, view):
        return Decision(tool="wait", args={"seconds": 30})
"""


@pytest.mark.slow
def test_a_mind_is_benched_against_the_control_with_both_intervals(write, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write(IDLE, "my minds.py").parent)
    terms = "--seeds 1-2 --days 0.03 --bots 1 --terrain plains --jobs 1 --out out"
    monkeypatch.setattr("sys.argv", ["baselines", "my minds.py:Idle", *terms.split()])
    assert baselines.main() == 0
    control, idle = json.loads((tmp_path / "out/bench/leaderboard.json").read_text())["rankings"][0]["standings"]
    assert (control["contestant"], idle["contestant"], len(idle["differences"])) == ("scripted", "Idle", 2)
    line = r"score less the control's: (\S+) \(widened: (\S+) to \S+; plain t: (\S+) to \S+\)"
    expected = (idle["difference"]["mean"], idle["difference"]["low"], idle["plain_difference"]["low"])
    assert tuple(map(float, re.search(line, capsys.readouterr().out).groups())) == pytest.approx(expected, abs=0.5)
