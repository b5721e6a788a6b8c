"""Files and text as Windows has them, imitated."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from colony.resident.memory import Memory
from node_bridge.errors import SetupError
from node_bridge.process import held_files
from node_bridge.process import runtime as installing

ROOT = Path(__file__).parents[2]


@pytest.fixture
def scanner(monkeypatch):
    """Holds the file during that many renames."""
    monkeypatch.setattr(held_files, "_MAY_BE_HELD", True)

    def hold(renames):
        refusals, replace = iter(range(renames)), os.replace

        def refusing(source, target):
            if next(refusals, None) is not None:
                raise PermissionError(13, "Access is denied")
            replace(source, target)

        monkeypatch.setattr(os, "replace", refusing)

    return hold


def test_a_save_waits_for_a_scanner_but_not_for_ever(scanner, tmp_path, monkeypatch):
    told = []
    memory = Memory.open(tmp_path, "world", "Ada", told.append)
    memory.seed_hash = "first"
    scanner(3)
    memory.save()
    assert told == []

    memory.seed_hash = "second"
    scanner(10**9)
    monkeypatch.setattr(held_files, "_FILE_SECONDS", 0.05)
    memory.save()
    assert told == [f"Cannot save {memory.path}: Access is denied."]
    assert Memory.open(tmp_path, "world", "Ada", told.append).seed_hash == "first"


@pytest.mark.parametrize(
    ("system", "refusals", "said", "left"),
    [("win32", 3, "", ["world.gz"]), ("win32", 99, "BAD_SAVE", []), ("linux", 1, "BAD_SAVE", [])],
)
def test_so_does_the_worlds(runtime, tmp_path, system, refusals, said, left):
    script = """
    const fs = require('node:fs'), { renameSync } = fs, [, module, file, refusals, system] = process.argv
    const { writeSave } = require(module)
    Object.defineProperty(process, 'platform', { value: system })
    let tries = 0
    fs.renameSync = (...names) => {
      if (tries++ < refusals) throw Object.assign(new Error('held'), { code: 'EPERM' })
      renameSync(...names)
    }
    try { writeSave(file, {}) } catch (error) { process.stdout.write(error.code) }
    """
    module = installing.JS / "world" / "saving" / "file.js"
    command = [runtime.node.path, "-e", script, module, tmp_path / "world.gz", str(refusals), system]
    assert subprocess.check_output(command, env=os.environ | {"NODE_PATH": str(runtime.modules)}, text=True) == said
    assert [path.name for path in tmp_path.iterdir()] == left


@pytest.mark.skipif(sys.platform == "win32", reason="There a refusal may be a scanner's.")
def test_elsewhere_a_refusal_is_not_tried_again(tmp_path, monkeypatch):
    tries = []

    def refusing(*names):
        tries.append(names)
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(os, "replace", refusing)
    with pytest.raises(PermissionError):
        held_files.rename(tmp_path, tmp_path / "other")
    assert len(tries) == 1


@pytest.mark.parametrize(
    ("system", "name", "file"),
    [("win32", "Aux", "-Aux"), ("win32", "com1", "-com1"), ("win32", "Conny", "Conny"), ("linux", "Aux", "Aux")],
)
def test_a_memory_is_never_written_to_a_device(tmp_path, monkeypatch, system, name, file):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        memory = Memory.open(tmp_path, "world", name, print)
    assert memory.path.name == f"{file}.json"


def test_npms_complaint_is_read_as_utf8_whatever_else_it_prints(tmp_path):
    npm = tmp_path / "npm"
    npm.write_bytes("#!/bin/sh\necho 'npm error no room in Jiří' >&2\nprintf '\\201\\n' >&2\nexit 1\n".encode())
    npm.chmod(0o755)
    with pytest.raises(SetupError, match="no room in Jiří"):
        installing._npm_ci(installing.Node(tmp_path / "node", "20.0.0"), tmp_path, print)


def test_the_readmes_commands_for_windows_and_cis_are_those_of_its_first_screen():
    readme = (ROOT / "README.md").read_text("utf-8")
    run, test = re.findall(r"^python3 .*", readme, re.MULTILINE)
    assert f"\n{test} ||" in (ROOT / ".ci" / "run").read_text("utf-8")
    spelled = [
        line.replace("python3", "py")
        .replace("/bin/", "\\Scripts\\")
        .replace("'", "")
        .replace('"not slow"', "not(slow)")
        for line in (run, test)
    ]
    assert re.findall(r'^cmd /c "(.*)"$', readme, re.MULTILINE) == spelled
