"""A file from a later release is refused as that, however else it differs."""

import gzip
import json

import pytest

from benchmarks.scribe import made_up_manifest
from colony.bench.plan import BenchPlan
from colony.drills.scene import Scene
from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.file import NAME, read_ledger
from colony.scenario.file import Scenario
from primitives.base.toml_files import read_toml
from primitives.knowledge.blueprints.file import Blueprint

NEWER = "has format 9, which needs a newer colony-bridge"
MANIFEST = made_up_manifest(["Ada"])
LATER = MANIFEST.model_copy(update={"format_version": 9})


@pytest.mark.parametrize("model", [Scenario, Scene, Blueprint, BenchPlan])
def test_a_newer_file_is_not_blamed_for_its_new_keys(tmp_path, model):
    (path := tmp_path / "later.toml").write_text("version = 9\nnovelty = true")
    with pytest.raises(BadInput, match=NEWER):
        read_toml(path, model)


@pytest.mark.parametrize(
    "lines",
    [
        [LATER.model_dump_json()],
        [json.dumps({"kind": "manifest", "format_version": 9, "minds": ["of", "another", "shape"]})],
        [
            MANIFEST.model_dump_json(),
            events.Resumed(seq=1, tick=0, saved_seq=0, undone_cost_usd=0, manifest=LATER).model_dump_json(),
        ],
    ],
    ids=["alike", "reshaped", "resumed"],
)
def test_a_ledger_that_a_newer_release_began_or_went_on_with_is_refused(tmp_path, lines):
    (tmp_path / NAME).write_text("".join(f"{line}\n" for line in lines))
    with pytest.raises(BadInput, match=NEWER):
        list(read_ledger(tmp_path))


@pytest.mark.parametrize(
    ("world", "words"),
    [
        ({"formatVersion": 9}, NEWER),
        ({"formatVersion": 2, "landVersion": 9}, "land of version 9, which needs a newer"),
        ({"formatVersion": 2, "dimensions": {"overworld": {}, "the_end": {}}}, '"the_end", which needs a newer'),
    ],
)
def test_a_newer_world_is_refused_and_kept(colony, tmp_path, world, words):
    (tmp_path / "world.json.gz").write_bytes(saved := gzip.compress(json.dumps(world).encode()))
    result = colony("server", "--port", 0, "--save", ".")
    assert (result.returncode, words in result.stderr) == (2, True)
    assert (tmp_path / "world.json.gz").read_bytes() == saved
