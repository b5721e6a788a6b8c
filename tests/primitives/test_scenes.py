import pytest

from colony.drills.runner import play
from colony.drills.scene import built_in_names, load_scene
from colony.ledger.file import Ledger
from node_bridge.server.switches import Switches


@pytest.mark.parametrize("name", built_in_names())
def test_built_in_scene_passes(stepped, name):
    ledger, events = Ledger(), []
    ledger.readers.append(events.append)
    result = stepped.run(play(stepped.layout, load_scene(name), ledger=ledger))
    assert (result.name, result.problems) == (name, [])
    assert [(mark.tool, mark.unaudited) for mark in result.marks if not mark.audited] == []
    assert [event.changes for event in events if event.kind == "items" and event.reason == "unexplained"] == []


@pytest.mark.parametrize("name", ["bed-where-a-teammate-stands", "bed-from-logs-without-a-table", "give-from-afar"])
@pytest.mark.slow
def test_scene_passes_in_real_time_too(real_time, name):
    assert real_time.run(play(real_time.layout, load_scene(name))).problems == []


def test_a_flight_ends_with_room_for_what_a_far_server_has_not_shown_yet(stepped):
    scene = load_scene("flee-a-creeper").model_copy(update={"switches": Switches(latency=300, jitter=100)})
    assert stepped.run(play(stepped.layout, scene, 0, "1.21.11")).problems == []
