import base64
import itertools
import struct
import tomllib
import zlib

from hypothesis import example, given, settings
from hypothesis import strategies as st

from colony.analysis.why.land import Land
from colony.drills.export.boxes import boxes_of
from colony.drills.export.scene_text import scene_text
from colony.drills.scene import Scene
from node_bridge.bot.history import LandHistory

PALETTE = {"stone": "g", "dirt": "g", "iron_ore": "g", "air": "o", "water": "w", "oak_fence": "p"}
CELLS = [(x, y, z) for y, z, x in itertools.product(range(62, 66), range(4), range(4))]


@settings(max_examples=60)
@given(st.lists(st.sampled_from([0, 0, 0, 1, 1, 2, 3, 4, 5]), min_size=64, max_size=64), st.booleans())
def test_boxes_rebuild_the_land_but_for_which_ground_is_buried(blocks, exact):
    packed = base64.b64encode(zlib.compress(struct.pack("<64H", *blocks)))
    shapes = "".join(PALETTE.values())
    land = Land(
        LandHistory(
            low=CELLS[0], high=CELLS[-1], palette=[*PALETTE], shapes=shapes, cells=packed, changes=(), corrections=()
        )
    )
    stage = {cell: {62: "dirt", 63: "grass_block"}.get(cell[1], "air") for cell in CELLS}
    for low, high, state in boxes_of(land, land.low, land.high, 0, lambda _: exact, wild=False):
        stage |= dict.fromkeys(itertools.product(*(range(a, b + 1) for a, b in zip(low, high, strict=True))), state)
    assert stage.keys() == set(CELLS)
    for cell in CELLS:
        bare = any(land.shape(other) != "g" for other in CELLS if sum(map(abs, map(int.__sub__, cell, other))) <= 1)
        assert stage[cell] == land.state(cell) if exact or bare else PALETTE.get(stage[cell], "g") == "g"


@settings(max_examples=60)
@given(st.text(), st.text())
@example("\x1b[2J\x9b", "\u202e\x7f\\\x85")
def test_any_words_come_back_from_the_file_as_they_were(name, words):
    step = {"who": "Ada", "tool": words, "args": {name: words, "more": [1, 2.5, {words: True}]}}
    ada = {"name": "Ada", "at": [0.25, 64, 3], "places": {name: [1, 2, 3]}, "claims": [[n, 64, 0] for n in range(20)]}
    scene = Scene.model_validate({"name": "a", "residents": [ada], "steps": [step]})
    text = scene_text(scene, [words, name])
    assert Scene.model_validate(tomllib.loads(text)) == scene
    assert text.replace("\n", "").isprintable()


def test_a_scene_can_hold_what_a_later_version_added():
    ada = {"name": "Ada", "at": [0, 64, 0], "inventory": {"copper_pickaxe": 1}, "worn": ["copper_helmet"]}
    litter = {"at": [1, 64, 0], "block": "leaf_litter"}
    steps = [{"who": "Ada", "tool": "wait"}]
    scene = Scene.model_validate({"name": "later", "residents": [ada], "blocks": [litter], "steps": steps})
    assert Scene.model_validate(tomllib.loads(scene_text(scene, []))) == scene
