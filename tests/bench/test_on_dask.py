"""`colony bench --scheduler`, on real Dask processes."""

import pytest

from benchmarks.stand_ins.lost_worker import play
from benchmarks.stand_ins.skills import idle

TERMS = 'scenarios = ["bridge"]\nseeds = [1]\nbots = 1\ndays = 0.015\n'


@pytest.mark.slow
def test_a_killed_workers_run_is_played_again_and_recorded_once(tmp_path):
    result, checks = play(tmp_path, TERMS, {"idle": idle})
    assert [check for check, passed in checks.items() if not passed] == []
    assert (result["runs"], result["finished"], result["stopped"]) == (2, 2, None)
