"""`colony run --resume`, after real signals."""

import asyncio
import gzip
import json
import os
import shutil
import signal

import pytest

from colony.analysis.score.scorer import score_run
from colony.analysis.summary import Tally
from colony.api import run_colony
from colony.errors import BadInput
from colony.ledger.file import read_ledger
from colony.minds.mind import Decision
from colony.minds.scripted import ScriptedMind
from colony.run import arrange
from colony.run.saving.resuming import resuming
from colony.run.saving.save import Save, digest
from colony.servers import rcon
from colony.servers.remote import parse_address

SCENARIO = """
days = 5
[world]
seed = 1
terrain = "flat"
[[residents]]
name = "Ada"
kit = { diamond = 3, oak_log = 9 }
[[residents]]
name = "Bo"
"""
PORTAL = """
places = { well = [0, 64, 0] }
world = { seed = 1, terrain = "flat" }
blocks = [
  { at = [3, 63, 8], to = [6, 67, 8], block = "obsidian" },
  { at = [4, 64, 8], to = [5, 66, 8], block = "nether_portal" },
]
residents = [{ name = "Ada", at = [4, 64, 4], kit = { chest = 1, bread = 2 } }]
"""


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != "lock"}


def with_line(data, number, times):
    each = data.splitlines(keepends=True)
    each[number] *= times
    return b"".join(each)


def saved(colony):
    path = colony.folder / "out" / "save" / "colony.json"
    return json.loads(path.read_text()) if path.exists() else {"tick": -1}


def started(colony):
    (colony.folder / "two.toml").write_text(SCENARIO)
    return colony.start("run", "two.toml", "--out", "out", "--json")


def resumed(colony, days):
    result = colony("run", "--resume", "out", "--days", days, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


@pytest.mark.slow
def test_a_killed_run_goes_on_from_its_last_save_and_counts_nothing_twice(colony):
    out, process = colony.folder / "out", started(colony)
    colony.until(lambda: saved(colony)["tick"] >= 1200)
    colony.until(lambda: any(e.kind == "action" and e.seq > saved(colony)["seq"] for e in read_ledger(out)))
    process.send_signal(signal.SIGSTOP)
    second = colony("run", "--resume", "out")
    assert (second.returncode, "Another process" in second.stderr) == (2, True)
    process.kill()
    colony.finish(process)
    save = Save.read(out)
    world = json.loads(gzip.decompress(save.world_in(out).read_bytes()))
    written = (out / "ledger.jsonl").read_bytes()
    for name in ("ledger.jsonl", "journal.jsonl"):
        with (out / name).open("a") as file:
            file.write('{"seq":99999,"tick":12,"wa')
    (out / "memory" / "embedded" / "Ada.json").write_text('{"places": {"from_the_future": [1, 2, 3]}}')

    summary = resumed(colony, (save.time + 200) / 24000)
    assert (summary["ended"], summary["alive"], summary["resumes"]) == ("completed", 2, 1)
    assert summary["actions"]["false_successes"] == 0
    assert (out / "ledger.jsonl").read_bytes().startswith(written)
    assert "from_the_future" not in (out / "memory" / "embedded" / "Ada.json").read_text()

    everything, standing = lines(out / "ledger.jsonl"), list(read_ledger(out))
    mark = next(event for event in standing if event.kind == "resumed")
    assert [event["seq"] for event in everything] == list(range(len(everything)))
    assert [event.seq for event in standing] == [*range(save.seq + 1), *range(mark.seq, len(everything))]
    tally = Tally()
    for event in standing:
        tally.add(event)
    assert {"run_dir": "out", **tally.summary()} == summary
    assert (score_run(out).score, score_run(out).gdp.total > 0) == (summary["score"], True)

    back = next(e for e in standing if e.kind == "items" and e.reason == "resumed" and e.actor == "Ada")
    ada = next(player for player in world["players"] if player["name"] == "Ada")
    assert back.inventory.keys() == {stack["name"] for stack in ada["inventory"]["slots"] if stack}
    assert (back.inventory["diamond"], back.tick >= save.tick) == (3, True)
    assert "diamond" not in back.changes
    chunks = [event.chunk for event in standing if event.kind == "tile"]
    assert len(chunks) == len(set(chunks)) > 0

    journal = lines(out / "journal.jsonl")
    assert [entry["seq"] for entry in journal] == list(range(1, len(journal) + 1))
    assert [entry["saved_seq"] for entry in journal if entry["kind"] == "resumed"] == [world["lastJournalSeq"]]


@pytest.mark.slow
def test_ctrl_c_loses_nothing_and_the_dead_stay_dead(colony):
    out, process = colony.folder / "out", started(colony)
    colony.until(lambda: saved(colony)["tick"] >= 0 and '"action"' in (out / "ledger.jsonl").read_text())
    os.killpg(process.pid, signal.SIGINT)
    first = json.loads(colony.finish(process).stdout)
    save = Save.read(out)
    assert [event["kind"] for event in lines(out / "ledger.jsonl")[save.seq + 1 :]] == ["ended"]

    # Bo comes back high in the air, with a request on the board.
    save.board.last_job = 40
    save.board.request("Bo", "elytra", ("elytra",), 1, save.tick)
    world = json.loads(gzip.decompress(save.world_in(out).read_bytes()))
    next(player for player in world["players"] if player["name"] == "Bo")["y"] = 120
    save.world_in(out).write_bytes(gzip.compress(json.dumps(world).encode()))
    save.model_copy(update={"world_sha256": digest(save.world_in(out))}).write(out)
    process = colony.start("run", "--resume", "out")
    colony.until(lambda: "Bo" in saved(colony)["deaths"])
    process.kill()
    colony.finish(process)

    summary = resumed(colony, (saved(colony)["time"] + 100) / 24000)
    assert (summary["residents"], summary["alive"], summary["resumes"]) == (2, 1, 2)
    assert [(death["name"], death["cause"]) for death in summary["deaths"]] == [("Bo", "fall")]
    assert summary["actions"]["total"] > first["actions"]["total"]
    assert [event.actor for event in read_ledger(out) if event.kind == "joined"].count("Bo") == 2
    fate = [(event.change, event.why) for event in read_ledger(out) if event.kind == "job" and event.job == 41]
    assert (fate[-1], Save.read(out).board.last_job >= 41) == (("cancelled", "died"), True)
    assert Save.read(out).memories["Bo"].diary[0] == save.memories["Bo"].diary[0]


def test_what_cannot_be_resumed_is_refused_and_left_as_it_was(colony):
    assert colony("run", "--bots", 1, "--days", 0.004, "--seed", 1, "--out", "out").returncode == 0
    out = colony.folder / "out"
    world = Save.read(out).world_in(out).relative_to(out)
    harms = [
        ("ledger.jsonl", lambda data: data, None, "is complete"),
        ("ledger.jsonl", lambda data: data, 0.004, "is complete"),
        ("ledger.jsonl", None, 1, "no run to resume"),
        ("ledger.jsonl", lambda data: data[: len(data) // 2], 1, "ledger.jsonl is damaged"),
        ("ledger.jsonl", lambda data: with_line(data, 3, times=0), 1, "Lines were lost or added"),
        ("ledger.jsonl", lambda data: with_line(data, 3, times=2), 1, "Lines were lost or added"),
        ("ledger.jsonl", lambda data: with_line(data, -1, times=2), 1, "Lines were lost or added"),
        ("ledger.jsonl", lambda data: data * 2, 1, "starts a second run"),
        ("save/colony.json", None, 1, "no save"),
        ("save/colony.json", lambda data: data[:-9], 1, "colony.json is damaged"),
        ("save/colony.json", lambda _: b'{"format_version": 9}', 1, "newer colony-bridge"),
        (world, None, 1, "Cannot read"),
        (world, lambda data: data[:-1], 1, "json.gz is damaged"),
    ]
    for number, (name, harm, days, words) in enumerate(harms):
        copy = shutil.copytree(out, colony.folder / str(number))
        if harm:
            (copy / name).write_bytes(harm((copy / name).read_bytes()))
        else:
            (copy / name).unlink()
        before = files(copy)
        with pytest.raises(BadInput, match=words), resuming(copy, days):
            pass
        assert files(copy) == before


def test_a_run_from_python_is_extended_with_the_same_residents(tmp_path):
    first = run_colony({"Ada": ScriptedMind()}, days=0.004, seed=5, out=tmp_path)
    with pytest.raises(BadInput, match="a mind for each of Ada"):
        run_colony({"Bo": ScriptedMind()}, days=0.015, resume=tmp_path)
    old = Save.read(tmp_path).world_in(tmp_path)
    names = ("world-backup.json.gz", "world-1.json.gz", f"{old.name}.bak")
    copies = {shutil.copy(old, old.with_name(name)) for name in names}
    second = run_colony({"Ada": ScriptedMind()}, days=0.015, resume=tmp_path)
    assert set(old.parent.glob("world-*")) == {Save.read(tmp_path).world_in(tmp_path), *copies} - {old}
    assert (second["ended"], second["seed"], second["resumes"]) == ("completed", 5, 1)
    assert second["game_seconds"] >= 18 > first["game_seconds"]


def test_a_run_is_resumed_in_the_nether_with_what_it_knew_of_both_sides(tmp_path):
    (scenario := tmp_path / "portal.toml").write_text(PORTAL)
    steps, views = [("go_to", {"target": "nether"}), ("place", {"item": "chest"}), ("store", {"item": "bread"})], []

    class Ada(ScriptedMind):
        async def decide(self, view):
            views.append(view)
            tool, args = steps.pop(0) if steps else ("wait", {"seconds": 1})
            return Decision(tool=tool, args=args)

    run_colony({"Ada": Ada()}, days=0.015, scenario=scenario, out=tmp_path / "out")
    views.clear()
    steps += [("take", {"item": "bread"}), ("go_to", {"target": "well"})]
    summary = run_colony({"Ada": Ada()}, days=0.03, resume=tmp_path / "out")
    first, last = views[0], views[-1]
    assert (first.dimension, first.stock, list(first.portals.values())) == ("the_nether", {"bread": 2}, ["overworld"])
    assert (last.dimension, last.stock, last.inventory) == ("overworld", {}, {"bread": 2})
    assert [(deed.call.tool, deed.status) for deed in views[2].recent[-2:]] == [("take", "done"), ("go_to", "done")]
    assert (summary["alive"], summary["actions"]["false_successes"]) == (1, 0)


def test_no_save_falls_between_a_throw_and_its_booking(tmp_path, monkeypatch):
    class Ada(ScriptedMind):
        async def decide(self, view):
            if "bread" not in view.inventory:
                return Decision(tool="wait", args={"seconds": 1})
            return Decision(tool="give", args={"to": "Bo", "item": "bread"})

    class Bo(ScriptedMind):
        async def decide(self, view):
            return Decision(tool="wait", args={"seconds": 1})

    async def equip(console, body, kit):
        await really_equip(console, body, {"bread": 2} if body.name == "Ada" else {})

    really_equip, saves, write = arrange.equip, [], Save.write
    monkeypatch.setattr(arrange, "equip", equip)
    monkeypatch.setattr("colony.run.saving.saver._EVERY_TICKS", 30)
    monkeypatch.setattr(Save, "write", lambda save, run: (saves.append(save.seq), write(save, run)))
    run_colony({"Ada": Ada(), "Bo": Bo()}, days=0.012, seed=5, terrain="plains", out=tmp_path)
    throws = [event.seq for event in read_ledger(tmp_path) if event.kind == "items" and event.reason == "given"]
    booked = [event.seq for event in read_ledger(tmp_path) if event.kind == "transfer"]
    assert (len(booked), saves[-2] > booked[0]) == (2, True)
    assert not [seq for seq in saves for throw, end in zip(throws, booked, strict=True) if throw <= seq < end]


def test_a_server_alone_keeps_its_world(colony):
    def visit(command, *options):
        server = colony.start("server", "--port", 0, "--save", "kept", *options, COLONY_RCON_PASSWORD="word")
        banner, console = server.stdout.readline(), parse_address(server.stdout.readline().split()[-1])

        async def ask():
            async with rcon.connect(console, "word") as connection:
                return await connection.run(command)

        reply = asyncio.run(ask())
        server.send_signal(signal.SIGINT)
        assert (colony.finish(server).returncode, "seed 77" in banner) == (0, True)
        return reply

    visit("setblock 1 200 1 gold_block", "--seed", 77, "--terrain", "plains")
    assert visit("execute if block 1 200 1 gold_block") == "Test passed"
