import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.speed.twenty_days import judge
from primitives.base.cell_set import CellSet
from primitives.base.outcome import call

SCENE = '[[residents]]\nname = "Ada"\nat = [0, 64, 0]\ninventory = { oak_log = 40, chest = 1, stone_shovel = 1 }'
ROUND = [
    call("go_to", x=6, z=0),
    call("collect", item="dirt", count=1),
    call("craft", item="oak_planks", count=4),
    call("store", item="oak_planks", count=2),
    call("take", item="oak_planks", count=1),
    call("go_to", x=0, z=0),
    call("drop", item="dirt", count=1),
    call("say", text="Again."),
    call("eat", item="bread"),
]
COUNTS = ("timers", "process_listeners", "server_listeners", "bot_listeners")


def test_listeners_and_timers_do_not_pile_up_over_many_actions(stepped):
    async def script(residents, _):
        ada, shard = residents["Ada"], await stepped.layout.for_world()
        await ada.act(call("place", item="chest"), "test")
        await ada.act(call("wait", seconds=16), "test")  # The first keep-alive starts a timer.
        counts, done = [], set()
        for rounds in (1, 4):
            for each in ROUND * rounds:
                if (await ada.act(each, "test")).outcome.status == "done":
                    done.add(each.tool)
            counted = await shard.call("census")
            python = {"listeners": len(ada.body._listeners) + len(ada.body._overhearers), "calls": len(shard._pending)}
            counts.append({name: counted[name] for name in COUNTS} | python)
        return counts, done

    (before, after), done = stepped.stage(SCENE, script)
    assert done == {each.tool for each in ROUND} - {"eat"}
    assert all(before[name] > 0 for name in COUNTS)
    assert all(after[name] <= before[name] for name in before), (before, after)


CELLS = st.lists(st.tuples(*[st.integers(-17, 16)] * 3))


@given(CELLS, CELLS)
def test_dug_cells_kept_as_bits_answer_as_a_set_would(added, asked):
    (cells := CellSet()).update(added)
    assert sorted(cells) == sorted(set(added))
    assert all((cell in cells) == (cell in added) for cell in added + asked)


def twenty_days(**courses):
    names = "heap rss py_rss py_objects buffers tasks entities chunks loaded_chunks edits bot_entities bot_chunks "
    names += "bot_listeners server_listeners process_listeners timers_per_bot ticks cpu_ms alive bots"
    level = dict.fromkeys(names.split(), 100)
    days, courses = [quarter / 4 for quarter in range(80)], {"edits": lambda day: day} | courses
    return [level | {"day": day} | {name: course(day) for name, course in courses.items()} for day in days]


def living(day):
    return 100 if day < 12 else 80


@pytest.mark.parametrize(
    ("courses", "missed"),
    [
        ({"heap": lambda day: 20 * min(day, 5) + 1}, []),
        ({"heap": lambda day: 100 + 2 * day}, ["Shard's heap"]),
        (
            {"heap": lambda day: living(day) + 2 * day, "cpu_ms": living, "alive": living, "bots": living},
            ["Shard's heap"],
        ),
        ({"cpu_ms": lambda day: 100 + 4 * day}, ["CPU a tick a"]),
        ({"bot_listeners": lambda day: 100 + day // 10}, ["Listeners an"]),
        ({"edits": lambda day: min(day, 14)}, ["Cells change"]),
    ],
)
def test_the_twenty_days_are_missed_for_what_keeps_growing_even_behind_deaths(courses, missed):
    assert [row.measure[:12] for row in judge(twenty_days(**courses), 20) if not row.met] == missed
