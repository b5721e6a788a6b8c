import json
import os
import shutil
import signal

import pytest


@pytest.mark.slow
def test_first_runs_survive_an_interruption_and_each_other_and_doctor_sees_damage(colony, tmp_path):
    cache = tmp_path / "cache"
    first = colony.start("drill", "first-plank", COLONY_CACHE_DIR=str(cache))
    colony.until(lambda: list(cache.glob("*.partial-*/node_modules/*")))
    os.killpg(first.pid, signal.SIGKILL)
    first.communicate()

    both = [colony.start("drill", "first-plank", COLONY_CACHE_DIR=str(cache)) for _ in range(2)]
    results = [colony.finish(process) for process in both]
    assert [result.returncode for result in results] == [0, 0]
    assert sorted("Installing" in result.stderr for result in results) == [False, True]
    (install,) = [path for path in cache.iterdir() if path.is_dir()]
    assert json.loads(colony("doctor", "--json", COLONY_CACHE_DIR=str(cache)).stdout)["ok"]

    shutil.rmtree(install / "node_modules" / "mineflayer")
    doctor = colony("doctor", COLONY_CACHE_DIR=str(cache))
    assert doctor.returncode == 2
    assert "lacks mineflayer. Run `colony doctor --repair`." in doctor.stdout
    shutil.rmtree(cache)


@pytest.mark.parametrize("command", ["doctor", "run"])
def test_a_missing_or_old_node_is_explained(colony, tmp_path, command):
    old = tmp_path / "node18"
    old.write_text("#!/bin/sh\necho v18.19.0\n")
    old.chmod(0o755)
    for node, words in ((old, "18.19.0 at"), (tmp_path / "nowhere", "Node was not found")):
        result = colony(command, NODE_BIN=str(node))
        assert result.returncode == 2
        assert words in result.stdout + result.stderr
        assert "Install Node 20 or later" in result.stdout + result.stderr


def test_a_users_own_recipes_module_is_noticed(colony, tmp_path):
    (tmp_path / "recipes.py").write_text("soup = 1\n")
    result = colony("doctor")
    assert result.returncode == 2
    assert "recipes.py hides colony-bridge's own `recipes`" in result.stderr
