"""Each format is written here as its specification has it, and must give the same building."""

import gzip
import io
import struct
import time

import pytest
from pynbt import (
    NBTFile,
    TAG_Byte_Array,
    TAG_Compound,
    TAG_Float,
    TAG_Int,
    TAG_List,
    TAG_Long_Array,
    TAG_Short,
    TAG_String,
)

from primitives.base.errors import BadInput
from primitives.base.outcome import Blocked, call
from primitives.knowledge.blueprints.design import AIR, cells_in, unpacked
from primitives.knowledge.blueprints.editions import for_version
from primitives.knowledge.blueprints.file import blueprint_named
from primitives.knowledge.blueprints.house import MOST_BEDS, house_with
from primitives.knowledge.blueprints.layers import written_in_a_call
from primitives.knowledge.blueprints.schematics import read_schematic
from primitives.knowledge.states.state import BlockState
from recipes import load_book

SIZE = (4, 3, 12)
CELLS = cells_in(((0, 0, 0), (3, 2, 11)))
# More than 128 states, so that a number takes two bytes in a .schem.
NOTES = {cell: f"note_block[instrument=i{n % 6},note={n // 6}]" for n, cell in enumerate(CELLS)}
# Five states take three bits, so that some run from one long into the next.
FIVE = ("air", "stone", "oak_log[axis=x]", "oak_stairs[facing=east,half=top]", "dirt")
HUT = {cell: FIVE[n * n % 7 % 5] for n, cell in enumerate(CELLS)}


def saved(path, **tags):
    data = io.BytesIO()
    NBTFile(value=tags).save(data)
    path.write_bytes(gzip.compress(data.getvalue()))
    return path


def ints(*numbers):
    return TAG_List(TAG_Int, [TAG_Int(n) for n in numbers])


def palette_of(names):
    def entry(state):
        properties = TAG_Compound({key: TAG_String(value) for key, value in state.properties})
        return TAG_Compound({"Name": TAG_String(f"minecraft:{state.name}"), "Properties": properties})

    return TAG_List(TAG_Compound, [entry(BlockState.parse(name)) for name in names])


def schem(path, blocks, version=2, size=SIZE):
    names = sorted(set(blocks.values()))
    numbers = (names.index(blocks[cell]) for cell in CELLS)
    data = TAG_Byte_Array(b"".join(bytes([n]) if n < 128 else bytes([n & 127 | 128, n >> 7]) for n in numbers))
    palette = TAG_Compound({name if ":" in name else f"minecraft:{name}": TAG_Int(n) for n, name in enumerate(names)})
    head = dict(zip(("Width", "Height", "Length"), map(TAG_Short, size), strict=True), Version=TAG_Int(version))
    if version == 2:
        return saved(path, **head, Palette=palette, BlockData=data)
    return saved(path, Schematic=TAG_Compound(head | {"Blocks": TAG_Compound({"Palette": palette, "Data": data})}))


def region(blocks, cells, position, size):
    number = sum(FIVE.index(blocks[cell]) << 3 * n for n, cell in enumerate(cells))
    longs = -(-3 * len(cells) // 64)
    at, sides = (TAG_Compound(dict(zip("xyz", map(TAG_Int, each), strict=True))) for each in (position, size))
    states = TAG_Long_Array(struct.unpack(f"<{longs}q", number.to_bytes(8 * longs, "little")))
    return TAG_Compound({"Position": at, "Size": sides, "BlockStatePalette": palette_of(FIVE), "BlockStates": states})


def litematic(path, blocks):
    north = region(blocks, [cell for cell in CELLS if cell[2] < 5], (10, -1, 0), (4, 3, 5))
    south = region(blocks, [cell for cell in CELLS if cell[2] >= 5], (13, 1, 11), (-4, -3, -7))
    return saved(path, Regions=TAG_Compound({"north": north, "south": south}))


def structure(path, blocks, size=SIZE, data=None, several=False):
    names = sorted(set(blocks.values()))

    def entry(cell):
        extra = {key: TAG_String(value) for key, value in (data or {}).get(cell, {}).items()}
        return TAG_Compound(
            {"pos": ints(*cell), "state": TAG_Int(names.index(blocks[cell])), "nbt": TAG_Compound(extra)}
        )

    palettes = {"palettes": TAG_List(TAG_List, [palette_of(names), palette_of(["sand"] * len(names))])}
    listed = TAG_List(TAG_Compound, list(map(entry, blocks)))
    return saved(path, size=ints(*size), blocks=listed, **(palettes if several else {"palette": palette_of(names)}))


@pytest.mark.parametrize(
    ("write", "blocks"),
    [
        (schem, NOTES),
        (lambda path, blocks: schem(path, blocks, 3), NOTES),
        (litematic, HUT),
        (structure, HUT),
        (lambda path, blocks: structure(path, blocks, several=True), HUT),
    ],
)
def test_every_format_gives_each_block_in_its_cell_and_state(tmp_path, write, blocks):
    read = read_schematic(write(tmp_path / "hut.nbt", blocks))
    assert (read.size, {cell: str(state) for cell, state in read.blocks.items()}) == (SIZE, blocks)
    assert unpacked(read.design().packed).blocks == read.design().blocks
    assert unpacked(read.design().packed).packed == read.design().packed


def test_a_jigsaw_is_its_final_state_a_void_is_left_and_the_entrance_is_at_street_level(tmp_path):
    blocks = {(0, 0, 0): "structure_void", (1, 1, 0): "jigsaw[orientation=west_up]", (2, 0, 0): "cave_air"}
    data = {(1, 1, 0): {"name": "minecraft:building_entrance", "final_state": "minecraft:oak_stairs[facing=east]"}}
    design = read_schematic(structure(tmp_path / "a.nbt", blocks, (3, 2, 1), data)).design()
    assert design.blocks == {(0, 0, 0): BlockState.parse("oak_stairs[facing=east]"), (1, -1, 0): AIR}


def written(data):
    return lambda path: path.write_bytes(data)


def a_list_of(kind, count):
    return b"\x0a\0\0\x09\0\1a" + struct.pack(">bi", kind, count)


@pytest.mark.parametrize(
    ("write", "words"),
    [
        (lambda path: schem(path, HUT, size=(65, 3, -1)), "is 65 by 3 by 65535 blocks. A blueprint is at most 64"),
        (lambda path: structure(path, HUT, (4, 3, 2**31 - 1)), "at most 64 each way"),
        (written(b"\x0a\0\0\x09\0\4size\3" + struct.pack(">4i", 3, 9, 65, 9)), "is 9 by 65 by 9 blocks"),
        (lambda path: saved(path, size=TAG_List(TAG_Float, [TAG_Float(2.5)] * 3)), "is damaged"),
        (lambda path: structure(path, {(0, 0, 0): "water[level=3]"}), "has no blocks"),
        (written(gzip.compress(bytes(1_000_000)) * 5000), "holds more than 16 MB"),
        (written(gzip.compress(a_list_of(10, 1000))), "ends too soon"),
        (written(gzip.compress(a_list_of(10, 2**31 - 1) + bytes(15_000_000))), "holds more than a building"),
        (written(a_list_of(9, 1) + b"\x09\0\0\0\1" * 5000), "is damaged"),
        (lambda path: path.write_bytes(schem(path, HUT).read_bytes()[:-30]), "ends too soon"),
        (written(b""), "ends too soon"),
        (written(b"<html>Not found</html>"), "is no building file"),
        (lambda path: saved(path, Materials=TAG_String("Alpha")), "before Minecraft 1.13.*save it as a .schem"),
        (lambda path: schem(path, HUT, size=(4, 3, 11)), "is damaged"),
        (lambda path: schem(path, HUT, 4), "of version 4"),
        (lambda path: schem(path, HUT | {(0, 0, 0): "create:cogwheel"}), "'create:cogwheel'.*a mod's"),
        (lambda path: schem(path, dict.fromkeys(CELLS, "air")), "has no blocks"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_is_refused_at_once_with_the_cause(tmp_path, write, words):
    write(tmp_path / "bad.schem")
    began = time.process_time()
    with pytest.raises(BadInput, match=words):
        read_schematic(tmp_path / "bad.schem")
    assert time.process_time() - began < 2


def test_a_file_is_found_by_its_name_and_never_by_a_path(tmp_path, monkeypatch):
    (tmp_path / "mine").mkdir()
    monkeypatch.setenv("COLONY_BLUEPRINTS", str(tmp_path / "mine"))
    schem(tmp_path / "mine" / "Old Barn.SCHEM", HUT)
    assert blueprint_named("old barn.schem")[0] == blueprint_named("the old barn")[0] == "old_barn"
    for path in (str(schem(tmp_path / "secret.schem", HUT)), "../secret.schem"):
        with pytest.raises(Blocked, match="found by its name"):
            blueprint_named(path)


def test_a_renamed_block_gets_its_new_name_and_an_unknown_one_is_named(tmp_path):
    def design(block):
        return read_schematic(structure(tmp_path / "a.nbt", {(0, 0, 0): block})).design()

    assert for_version(load_book("1.21.4"), "a", design("grass_path")).states == [BlockState("dirt_path")]
    with pytest.raises(Blocked, match=r"needs iron_shelf, which Minecraft 1\.21\.4 lacks"):
        for_version(load_book("1.21.4"), "a", design("iron_shelf"))


def test_a_file_is_built_turned_and_what_no_player_can_place_is_named(stepped, tmp_path, monkeypatch):
    monkeypatch.setenv("COLONY_BLUEPRINTS", str(tmp_path))
    blocks = {(0, 0, 0): "oak_stairs[facing=north,half=bottom]", (1, 0, 0): "fire", (2, 0, 0): "oak_log[axis=x]"}
    structure(tmp_path / "hearth.nbt", blocks | {(1, 1, 0): "oak_door[facing=north,half=upper]"}, (3, 2, 1))

    async def script(residents, _):
        ada = residents["Ada"]
        acted = await ada.act(call("build", blueprint="hearth", x=0, y=64, z=0, facing="west"), "test")
        return acted, [str(BlockState.shown_by(await ada.body.block((0, 64, z))).chosen) for z in (-1, 1)]

    stage = 'residents = [{ name = "Ada", at = [3, 64, 0], inventory = { oak_stairs = 1, oak_log = 1, dirt = 1 } }]'
    acted, built = stepped.stage(stage, script)
    assert (acted.outcome.status, acted.contradictions) == ("partial", [])
    assert "No player can place its 1 fire and 1 oak_door" in acted.outcome.message
    assert built == ["oak_stairs[facing=east,half=bottom]", "oak_log[axis=z]"]


@pytest.mark.parametrize(
    "legend",
    [
        "#=stone D=oak_door[facing=north]",
        "#: Stone, D: minecraft:oak_door[ facing = north ], .: air",
        '{"#": "stone", "D": "oak_door[facing=north]"}',
        "#=stone;\nD=oak_door[facing=north];\n",
    ],
)
@pytest.mark.parametrize("layers", [["#D/~~", "#./~~"], ["#D\r\n~~\r\n", " #D / ~~ "]])
def test_a_drawing_may_be_spelt_in_several_ways(layers, legend):
    stone, door = BlockState("stone"), BlockState.parse("oak_door[facing=north]")
    blocks = {(-1, 0, -1): stone, (0, 0, -1): door, (-1, 1, -1): stone, (0, 1, -1): AIR}
    assert written_in_a_call(layers, legend).blocks == blocks


@pytest.mark.parametrize(
    ("layers", "legend", "words"),
    [
        (["##/##", "##"], "#=stone", "layer 2 .* has 1 rows, not 2"),
        (["# #"], "#=stone", r"Write \. for air"),
        (["#x"], "#=stone", "'x' in layer 1, row 1 is not in the legend"),
        (["#"], "#=stoen", "for '#' in the legend.*nearest are stone"),
        (["#"], "stone", "cannot be read from 'stone' on"),
        (["#"], "#=stone #=dirt", "given twice"),
        (["#"], "#=fire", "no player can place fire"),
        (["B#"], "#=stone B=bed[facing=east]", "other half, in layer 1, row 1, column 2"),
        (["#" * 65], "#=stone", "at most 64"),
        ([".."], "#=stone", "no blocks"),
    ],
)
def test_a_mistake_in_a_drawing_says_what_to_mend(layers, legend, words):
    with pytest.raises(ValueError, match=words):
        written_in_a_call(layers, legend)


@pytest.mark.parametrize("beds", [1, 2, 7, 25, MOST_BEDS])
def test_the_house_has_as_many_beds_as_were_asked_for_each_with_room_for_its_head(beds):
    blocks = unpacked(house_with(beds).packed).blocks
    heads = [state.cells(cell)[1] for cell, state in blocks.items() if state.name == "bed"]
    assert [blocks[head] for head in heads] == [AIR] * beds
    assert house_with(10).blocks == blueprint_named("house")[1].blocks
