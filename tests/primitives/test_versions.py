"""A few scenes in later versions, which between them use the packets that changed."""

import json

import pytest

from colony.drills.runner import play
from colony.drills.scene import load_scene
from colony.resident.recording.facts import fact_of_news
from node_bridge.bot.events import EVENT
from recipes import PROTOCOLS

TELLING = [
    "trade-with-several-villagers",
    "place-on-grass-table-and-air",
    "sleep-in-a-carried-bed",
    "fight-a-zombie",
    "wool-with-shears",
    "buckets-of-everything",
]


@pytest.mark.parametrize(
    ("version", "name"),
    [(version, name) for version in ("1.21.8", "1.21.11", "26.1") for name in TELLING]
    + [("26.1", "boat-round-an-island"), ("26.1", "shield-against-an-archer")]
    + [("26.1", "write-a-book-for-another"), ("1.21.5", "read-signs-and-a-library")]
    + [(version, "smelt-by-the-product") for version in ("1.21.5", "1.21.7", "1.21.10")]
    + [("26.1", "place-with-a-facing")]
    + [("26.1", name) for name in ("fish-from-the-bank", "lead-on-a-lead-out-of-a-pen")]
    + [("26.1", "guest-takes-its-bridge-away")],
)
def test_a_scene_passes_in_a_later_version(stepped, version, name):
    assert stepped.run(play(stepped.layout, load_scene(name), version=version)).problems == []


def test_the_protocol_numbers_are_minecraft_datas(runtime):
    listed = runtime.modules / "minecraft-data/minecraft-data/data/pc/common/protocolVersions.json"
    theirs = {entry["minecraftVersion"]: entry["version"] for entry in json.loads(listed.read_bytes())}
    assert PROTOCOLS.items() <= theirs.items()


def test_an_unreadable_packet_is_put_into_words_for_the_ledger():
    news = EVENT.validate_python({"kind": "unreadable", "tick": 5, "packet": "window_items", "salvaged": True})
    assert "Ada could not read the server's window_items packet" in fact_of_news("Ada", news).message


def test_a_death_names_the_dead_even_if_the_server_does_not():
    def words(message):
        news = EVENT.validate_python({"kind": "died", "tick": 5, "cause": "", "message": message, "position": [0] * 3})
        return fact_of_news("Ada", news).message

    assert words("You died") == "Ada: You died"
    assert words("Ada drowned") == "Ada drowned"
