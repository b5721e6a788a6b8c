"""`colony companion` when one of its Node processes is killed."""

import json

import psutil
import pytest

from colony.ledger.file import read_ledger


def kill_shard(companion, name):
    (shard,) = (
        child
        for child in psutil.Process(companion.pid).children(recursive=True)
        if f"{name}.log" in child.cmdline()[-1]
    )
    shard.kill()


@pytest.mark.slow
def test_on_a_server_it_rejoins_finishes_its_orders_and_still_follows(game, colony):
    companion = game.companion()
    owner = game.player("Sam", "3 64 0")
    owner.say("follow me")
    assert owner.hear() == "I will follow you."
    owner.say("wait 12 seconds")
    assert owner.hear() == "On it: wait 12 seconds"
    kill_shard(companion, "bots-1")
    assert owner.hear().startswith("Waited 12")
    owner.say("what are you doing")
    assert owner.hear() == "I am following you."
    kinds = [event.kind for event in read_ledger(colony.folder / "run")]
    assert [kind for kind in kinds if kind in ("joined", "disconnected")] == ["joined", "disconnected", "joined"]


@pytest.mark.slow
def test_without_its_embedded_world_it_ends_at_once_says_why_and_keeps_its_memory(colony):
    companion = colony.start("companion", "--owner", "Sam", "--terrain", "flat", "--out", "run")
    print("remember this as home", file=companion.stdin, flush=True)
    assert "home" in companion.stdout.readline()
    kill_shard(companion, "world")
    companion.wait(30)
    result = colony.finish(companion)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert "The embedded world cannot go on without it" in result.stdout + result.stderr
    assert json.loads((colony.folder / "run/summary.json").read_text())["ended"] == "crashed"
    assert "home" in json.loads(next((colony.folder / "data").rglob("Ada.json")).read_text())["places"]
