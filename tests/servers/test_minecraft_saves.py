import asyncio
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import colony as api
from colony.servers.minecraft_save import find_save, parse_spawn

WHOLE = ["level.dat", "region/r.0.-1.mca", "region/c.3.-4.mcc", "entities/r.0.-1.mca"]
JUNK = ["region/._r.0.-1.mca", ".DS_Store", "poi/r.5.5.mca", "DIM-1/region/r.7.7.mca", "session.lock"]


def folder_of(path, names):
    for name in names:
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).touch()
    return path


def zip_of(path, names, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name in names:
            archive.writestr(name, b"")
    return path


def state_of(folder):
    return {
        path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in [folder, *folder.rglob("*")]
    }


@pytest.fixture
def save(runtime, tmp_path):
    """Two chunks, from -112,16 to -81,31. It is midnight there."""
    folder = tmp_path / "Mön Welt"
    script = Path(__file__).parents[1] / "world" / "minecraft-save.js"
    subprocess.run(
        [runtime.node.path, script, folder], env=os.environ | {"NODE_PATH": str(runtime.modules)}, check=True
    )
    return folder


@pytest.mark.parametrize("inside", ["", "My World/", "backup/saves/Wörld/", "World\\", "../../"])
def test_a_save_is_found_anywhere_in_a_zip(tmp_path, inside):
    names = [f"{inside}{name}" for name in WHOLE + JUNK] + [f"__MACOSX/{name}" for name in WHOLE]
    assert sorted(find_save(zip_of(tmp_path / "a.zip", names)).files) == sorted(WHOLE)
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]


@pytest.mark.parametrize("given", ["", "w", "w/", "w/region", "w/level.dat", "w/region/r.0.-1.mca"])
def test_a_save_is_found_from_any_part_of_it(tmp_path, given, monkeypatch):
    folder_of(tmp_path / "w", WHOLE + JUNK)
    monkeypatch.setenv("HOME", str(tmp_path))
    assert sorted(find_save(f"~/{given}").files) == sorted(WHOLE)


def test_the_layout_of_26_1_is_found(tmp_path):
    overworld = [f"dimensions/minecraft/overworld/{name}" for name in WHOLE[1:]]
    others = ["level.dat", "data/minecraft/world_clocks.dat", "dimensions/minecraft/the_nether/region/r.9.9.mca"]
    folder, archive = folder_of(tmp_path / "w", overworld + others), zip_of(tmp_path / "a.zip", overworld + others)
    for given in (folder, archive, folder / "dimensions/minecraft/overworld/region"):
        assert sorted(find_save(given).files) == sorted([*WHOLE, "world_clocks.dat"])


@pytest.mark.parametrize(
    ("names", "given", "cause"),
    [
        (["level.dat", "db/CURRENT"], "", "Bedrock"),
        (["level.dat", "region/r.0.0.mcr"], "", "before Minecraft 1.2"),
        (["level.dat"], "", "no .mca region files"),
        (["notes.txt"], "", "holds no Minecraft save"),
        (["a/region/r.0.0.mca", "b/region/r.0.0.mca"], "", "2 saves, among them 'a' and 'b'"),
        (["w.rar"], "w.rar", "not a folder, a whole zip"),
        (["home.mca"], "home.mca", "name says where it lies"),
        ([], "nowhere", "no such file"),
    ],
)
def test_what_is_no_java_save_is_named(tmp_path, names, given, cause):
    with pytest.raises(api.BadInput, match=cause):
        find_save(folder_of(tmp_path, names) / given)


def test_a_zip_of_another_method_is_named(tmp_path):
    with pytest.raises(api.BadInput, match="other than deflate"):
        find_save(zip_of(tmp_path / "a.zip", WHOLE, zipfile.ZIP_BZIP2))


def test_a_spawn_is_read_as_people_type_it():
    for text in ("-100,20", " -100, 20 ", "(-100, 20)", "-100 20", "\N{MINUS SIGN}100,+20"):
        assert parse_spawn(text) == (-100, 20)
    assert parse_spawn("100.500 / 64.00000 / -20.300") == (100.5, 64, -20.3)
    for text in ("", "5", "1,2,3,4", "nan,1", "1e9,0", "30000000,0", "0,400,0", "100,5 64 20,3"):
        with pytest.raises(api.BadInput, match="--spawn"):
            parse_spawn(text)


def test_a_bot_plays_in_a_zip_and_is_stopped_by_the_border(save, tmp_path):
    archive, told = shutil.make_archive(str(tmp_path / "w"), "zip", tmp_path, save.name), []

    async def play():
        async with api.connect(world=archive, spawn=(-106, 64, 20), mc_version="26.1", tell=told.append) as bot:
            assert "at -106,64,20" in (await bot.view()).text()
            assert (await bot.act("take", item="bread", count=5)).status == "done"
            beyond = await bot.act("go_to", x=-120, y=64, z=20)
            assert (beyond.code, "barrier" in beyond.message) == ("unreachable", True)
            assert (await bot.act("dig", x=-113, y=64, z=20)).status == "refused"

    asyncio.run(play())
    assert "1 gears:mill as stone" in told[0]


def test_a_run_leaves_the_save_as_it_was_and_resumes_only_in_that_save(save, tmp_path):
    before, minds, out = state_of(save), {"Ada": api.ScriptedMind()}, tmp_path / "run"
    with pytest.raises(api.BadInput, match="inside the save"):
        api.run_colony(minds, world=save, out=save / "run")
    api.run_colony(minds, world=save, days=0.01, out=out)
    assert state_of(save) == before
    assert any(event.block == "oak_log" for event in api.read_ledger(out, "block"))
    assert next(api.read_ledger(out, "position")).time < 1000
    assert next(api.read_ledger(out, "imported")).losses.unknown_blocks == {"gears:mill": 1}

    kept, moved = state_of(out), save.rename(tmp_path / "moved")
    with pytest.raises(api.BadInput, match=r"no longer at .*`world`"):
        api.run_colony(minds, resume=out, days=0.015)
    with (shutil.copytree(moved, save) / "region/r.-1.0.mca").open("r+b") as region:
        region.seek(4096)  # The times at which its chunks were written.
        region.write(b"\1")
    with pytest.raises(api.BadInput, match=r"has changed .* region/r.-1.0.mca"):
        api.run_colony(minds, resume=out, days=0.015)
    assert {path: held for path, (_, held) in state_of(out).items()} == {path: held for path, (_, held) in kept.items()}
    assert api.run_colony(minds, resume=out, days=0.015, world=moved)["ended"] == "completed"
    assert [*api.read_ledger(out, "imported")][-1].losses.unknown_blocks == {"gears:mill": 1}


def test_a_spawn_off_the_land_is_bad_input_that_leaves_no_run(save, colony):
    result = colony("run", "--world", save, "--spawn", "-500,20", "--out", "run", "--no-dashboard")
    assert result.returncode == 2
    assert "-500,20" in result.stderr
    assert "There is finished land at --spawn -104,24" in result.stderr
    assert not (colony.folder / "run" / "ledger.jsonl").exists()


def test_a_program_whose_locale_cannot_spell_the_save_is_told_so(tmp_path):
    save = folder_of(tmp_path / "Mön Welt", WHOLE)
    script = "import colony, sys; colony.run_colony({'Ada': colony.ScriptedMind()}, world=sys.argv[1], out='run')"
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = subprocess.run([sys.executable, "-c", script, save], env=env, cwd=tmp_path, capture_output=True, text=True)
    assert "BadInput: This locale cannot spell" in result.stderr
    assert not (tmp_path / "run").exists()


def test_a_kept_world_is_given_no_other_spawn(colony, tmp_path):
    save, kept = folder_of(tmp_path / "w", WHOLE), folder_of(tmp_path / "kept", ["world.json.gz"])
    result = colony("server", "--world", save, "--spawn", "5,5", "--save", kept, "--port", 0)
    assert (result.returncode, "Leave out --spawn" in result.stderr) == (2, True)
