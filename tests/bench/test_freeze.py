"""The hash changes with what a model meets, and with nothing else."""

import asyncio
import shutil
import subprocess
import sys

import pytest

from colony.bench.bench import Bench
from colony.bench.freeze import ROOT, engine_here, frozen_files
from colony.bench.pool import Requirements
from colony.errors import BadInput

HEAD = 'scenarios = ["mine.toml"]\nseeds = [1]\n'


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The packages somewhere else, with the other line ending and some litter."""
    root = tmp_path_factory.mktemp("site-packages")
    for package in ("colony", "node_bridge", "primitives", "recipes"):
        shutil.copytree(ROOT / package, root / package, ignore=shutil.ignore_patterns("node_modules", "__pycache__"))
    view = root / "colony" / "minds" / "view.py"
    view.write_bytes(view.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    (root / "node_bridge" / "js" / "node_modules").mkdir()
    for litter in ("node_bridge/js/node_modules/index.js", "colony/.#view.py", "colony/view.py.orig"):
        (root / litter).write_text("litter")
    return root


@pytest.mark.parametrize(
    ("file", "changed"),
    [
        ("colony/minds/llm/briefs.py", ["prompts"]),
        ("primitives/verbs/craft.py", ["tools"]),
        ("colony/analysis/score/pillars.py", ["rules"]),
        ("colony/minds/scripted/__init__.py", ["rules"]),
        ("node_bridge/js/world/index.js", ["rules"]),
        ("node_bridge/js/package-lock.json", ["rules"]),
        ("node_bridge/js/bot/senses/species.csv", ["rules"]),
        ("recipes/data/1.21.4/crafting.json", ["rules"]),
        ("colony/dashboard/server.py", []),
        ("colony/bench/leaderboard/ranking.py", []),
    ],
)
def test_only_an_edit_that_a_run_could_meet_changes_the_hash(installed, file, changed):
    before = (installed / file).read_bytes()
    (installed / file).write_bytes(before + b" ")
    edited = engine_here(installed)
    (installed / file).write_bytes(before)
    assert engine_here().differences(edited) == changed


def test_all_that_a_run_imports_is_frozen():
    script = "import sys, colony.bench.player; print(*(getattr(m, '__file__', '') for m in sys.modules.values()))"
    files = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    ours = {file.removeprefix(f"{ROOT}/") for file in files if file.startswith(str(ROOT)) and "/site-" not in file}
    assert "colony/run/run.py" in ours
    assert ours - set(frozen_files()) == set()


def test_the_terms_change_the_hash_and_the_players_do_not(write, tmp_path, monkeypatch):
    def hashed(plan="", scenario=""):
        write(scenario, "mine.toml")
        return Bench(write(HEAD + plan)).frozen["mine"].hash

    usual = hashed()
    assert hashed('repeats = 3\nbudget.cost_usd = 9\nmodels = [{ model = "a" }]', "days = 1.0\nworld.seed = 4") == usual
    plans = (
        "days = 2",
        "bots = 3",
        "fallback = true",
        "timeout = 5",
        'reasoning = "high"',
        "budget.tokens_per_day = 9",
    )
    scenarios = ('briefing = "Dig."', 'tools = ["eat"]', 'world.terrain = "flat"')
    others = [*map(hashed, plans), *(hashed(scenario=each) for each in scenarios)]
    shutil.copy(ROOT / "primitives" / "knowledge" / "blueprints" / "hut.toml", tmp_path / "shed.toml")
    monkeypatch.setenv("COLONY_BLUEPRINTS", str(tmp_path))
    assert len({usual, *others, hashed()}) == 11


def test_a_minecraft_save_counts_by_its_land_and_not_by_its_place(write, tmp_path):
    def hashed(save):
        write(f"world.save = '{save}'", "mine.toml")
        return Bench(write(HEAD)).frozen["mine"].hash

    (region := tmp_path / "home" / "region" / "r.0.0.mca").parent.mkdir(parents=True)
    region.write_bytes(bytes(8192))
    first = hashed(tmp_path / "home")
    assert hashed(shutil.make_archive(str(tmp_path / "copy"), "zip", tmp_path / "home")) == first
    region.write_bytes(bytes(8191) + b"\1")  # The time at which its last chunk was written.
    assert hashed(tmp_path / "home") != first
    with pytest.raises(BadInput, match="no save at"):
        hashed(tmp_path / "nowhere")


def test_a_machine_with_other_code_is_not_used():
    needs = Requirements(engine=engine_here().model_copy(update={"prompts": "other"}), models=[])
    with pytest.raises(BadInput, match="Its prompts differ"):
        asyncio.run(needs.check(print))
