import pytest

from colony.drills.runner import staged
from colony.drills.scene import load_scene
from colony.errors import BadInput
from colony.minds.view import Deed
from colony.resident.memory import Memory
from colony.resident.resident import Resident
from primitives.base.outcome import call


def deed(number):
    return Deed(call=call("wait", seconds=number), status="done", code=None, message="Waited.", next_step=None)


def test_memory_survives_a_restart_and_keeps_eight_decisions(tmp_path):
    memory = Memory.open(tmp_path, "localhost:25565", "Ada", pytest.fail)
    for number in range(12):
        memory.add(deed(number))
    memory.note, memory.places["home"] = "café", (1, 64, -3)
    memory.save()

    again = Memory.open(tmp_path, "localhost:25565", "Ada", pytest.fail)
    assert (again.note, again.places, again.recent) == ("café", {"home": (1, 64, -3)}, list(map(deed, range(4, 12))))
    assert Memory.open(tmp_path, "localhost:25566", "Ada", pytest.fail).places == {}
    assert [path.name for path in tmp_path.rglob("*.*")] == ["Ada.json"]


@pytest.mark.parametrize("rubbish", [b"", b'{"version": 1, "note": "cut o', b"\xff\xfe\x00", b"[]", b'{"places": 3}'])
def test_a_corrupt_memory_is_set_aside_and_never_overwritten(tmp_path, rubbish):
    (tmp_path / "world").mkdir()
    told = []
    for _ in range(2):
        (tmp_path / "world" / "Ada.json").write_bytes(rubbish)
        assert Memory.open(tmp_path, "world", "Ada", told.append).recent == []
    assert [path.read_bytes() for path in sorted(tmp_path.rglob("Ada.corrupt-*"))] == [rubbish] * 2
    assert "set aside" in told[0]


def test_a_newer_memory_is_left_alone(tmp_path):
    (tmp_path / "world").mkdir()
    (path := tmp_path / "world" / "Ada.json").write_text('{"version": 9}')
    with pytest.raises(BadInput, match="newer colony-bridge"):
        Memory.open(tmp_path, "world", "Ada", pytest.fail)
    assert path.exists()


def test_each_world_at_one_address_has_its_own_memory(stepped, tmp_path):
    async def visit(seed, place):
        async with staged(stepped.layout, load_scene("flee-from-nothing"), seed) as (bots, _):
            memory = Memory.open(tmp_path, "localhost:25565", "Ada", pytest.fail)
            ada = Resident(bots["Ada"].resident.body, bots["Ada"].resident.state, memory)
            await ada.act(call("remember", name=place), "test")
            return list(memory.places)

    visits = [stepped.run(visit(*each)) for each in ((1, "home"), (2, "camp"), (1, "mine"))]
    assert visits == [["home"], ["camp"], ["home", "mine"]]


def test_a_memory_that_cannot_be_put_aside_is_not_overwritten_in_another_world(tmp_path):
    told = []
    memory = Memory.open(tmp_path, "server", "Ada", told.append)
    memory.enter("1")
    memory.places["home"] = (1, 64, 1)
    memory.save()
    (tmp_path / "server" / "Ada.1.json").mkdir()
    memory.enter("2")
    memory.save()
    assert (memory.places, len(told)) == ({}, 1)
    assert list(Memory.open(tmp_path, "server", "Ada", pytest.fail).places) == ["home"]
