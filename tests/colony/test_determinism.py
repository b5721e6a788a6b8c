import contextlib
import time

import psutil
import pytest

from benchmarks.speed.determinism import compare, events_of, play

SCENARIO = """
days = 0.015

[world]
seed = 5
terrain = "plains"

[[effects]]
effect = "hunger"
seconds = 5
daily_at = 200

[[residents]]
name = "Ada"
kit = { oak_log = 4 }

[[residents]]
name = "Bo"

[[residents]]
name = "Cy"
"""


def stutter(process):
    """Holds up each of a run's processes in turn, as a busy machine would."""
    while process.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            for victim in [run := psutil.Process(process.pid), *run.children(recursive=True)]:
                victim.suspend()
                time.sleep(0.01)
                victim.resume()
                time.sleep(0.02)


@pytest.mark.slow
def test_a_seed_gives_the_same_ledger_however_the_machine_stutters(tmp_path):
    (scenario := tmp_path / "three.toml").write_text(SCENARIO)
    with play(tmp_path / "smooth", 1, [scenario]) as smooth, play(tmp_path / "rough", 2, [scenario]) as rough:
        stutter(rough)
    assert (smooth.returncode, rough.returncode) == (0, 0)
    first, second = events_of(tmp_path / "smooth"), events_of(tmp_path / "rough")
    assert {"block", "items", "action", "mobs"} <= {event["kind"] for event in first}
    assert any(event["kind"] == "intervention" and event["tick"] >= 200 for event in first)
    assert compare(first, second).divergence is None

    second[40]["tick"] += 1
    assert compare(first, second).equal == 40
