"""The process of one run, when it does not end as it should."""

import contextlib
import threading
import time

import psutil
import pytest

from benchmarks.stand_ins.loopback import good
from benchmarks.stand_ins.loopback_cluster import have_ended
from benchmarks.stand_ins.skills import entry
from colony.bench import process as players
from colony.bench.bench import Bench
from colony.bench.messages import Answer, Lost


@pytest.mark.slow
def test_a_process_that_hangs_or_is_killed_is_lost_and_one_that_waits_for_its_model_is_not(
    colony, server, write, tmp_path, monkeypatch
):
    write('days = 0.02\nworld.terrain = "flat"\nresidents = [{ name = "Ada" }]\n', "yard.toml")
    server.script = [good({"tools": []})]  # The trial decision.
    bench = Bench(write(f'scenarios = ["yard.toml"]\nseeds = [1]\n{entry("idle", server)}'), ["127.0.0.1"])
    order = bench.order(next(each for each in bench.fixtures if each.models))
    asked, answering, play = threading.Event(), threading.Event(), server.play
    server.play = lambda body: (asked.set(), answering.wait(), play(body))[-1]

    def attend(seconds, until=lambda: False):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and not until():
            assert not player.exchange(Answer(granted=1)).ended
            time.sleep(0.05)

    (folder := tmp_path / "run").mkdir()
    others = psutil.Process().children()
    with contextlib.closing(players.PlayerProcess(order, folder)) as player, contextlib.ExitStack() as ending:
        ending.callback(answering.set)
        attend(200, asked.is_set)
        (python,) = set(psutil.Process().children()) - set(others)
        offspring = python.children(recursive=True)
        monkeypatch.setattr(players, "SILENT_SECONDS", 2)
        attend(2.5)

        python.suspend()
        with pytest.raises(Lost, match="hung: it was silent for 2 s"):
            attend(60)

        monkeypatch.setattr(players, "SILENT_SECONDS", 200)
        python.kill()
        with pytest.raises(Lost, match="killed by signal 9"):
            attend(60)
        assert offspring and colony.until(lambda: have_ended(offspring))
