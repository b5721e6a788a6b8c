"""The ledger's facts, from real bots in arranged scenes."""

from collections import Counter, defaultdict

import pytest

from colony.analysis.accounts.books import AccountsFold
from colony.ledger import events
from colony.resident.recording.land import KINDS, LandRecorder
from primitives.base.outcome import call

ADA = """
reflexes = false
[[residents]]
name = "Ada"
at = [0, 64, 0]
"""
BO = """
[[residents]]
name = "Bo"
at = [3, 64, 0]
"""


class Play:
    def __init__(self, residents, stage):
        self.residents, self.command, self.events = residents, stage.command, []
        self.state = residents["Ada"].state
        self.kits = {name: dict(held) for name, held in self.state.provenance.held.items()}
        self.state.ledger.readers.append(self.events.append)

    async def do(self, who, tool, **args):
        outcome = (await self.residents[who].act(call(tool, **args), "test")).outcome
        assert outcome.status == "done", outcome.message

    def surveyor(self):
        return LandRecorder(self.state, lambda: [each.body for each in self.residents.values()], real_time=False)

    async def two_rounds(self):
        await self.residents["Ada"].body.wait(220)

    def of(self, kind):
        return [event for event in self.events if event.kind == kind]

    def moves(self, who="Ada"):
        moves = defaultdict(Counter)
        for event in self.of("items"):
            if event.actor == who:
                moves[event.reason].update(event.changes)
        return {reason: {item: n for item, n in items.items() if n} for reason, items in moves.items()}

    def food(self):
        books = AccountsFold()
        for name, kit in self.kits.items():
            books.add(events.Items(tick=0, actor=name, reason="kit", changes=kit, inventory=kit))
        for event in self.events:
            books.add(event)
        food = books.result().food
        assert food.balanced
        return {line.key: line.count for line in (*food.sources, *food.fates) if line.count}


@pytest.fixture
def played(stepped):
    """Also holds every scene to this: the changes add up to what the server shows, and none is unexplained."""

    def play(toml, script):
        async def staged(residents, stage):
            await script(scene := Play(residents, stage))
            for name, resident in residents.items():
                held = Counter(scene.kits.get(name))
                for changes in scene.moves(name).values():
                    held.update(changes)
                assert +held == (await resident.body.look()).inventory and not -held
                assert "unexplained" not in scene.moves(name)
            return scene

        return stepped.stage(toml, staged)

    return play


def test_what_is_dropped_placed_or_passed_around_is_never_gathered_again(played):
    async def script(scene):
        await scene.do("Ada", "collect", item="oak_log", count=1)
        await scene.do("Ada", "drop", item="oak_log")
        await scene.do("Ada", "pick_up", item="oak_log")
        await scene.do("Ada", "place", item="oak_log", x=-2, y=64, z=4)
        await scene.do("Ada", "dig", x=-2, y=64, z=4)
        if not scene.residents["Ada"].body.senses.inventory:
            await scene.do("Ada", "pick_up")
        await scene.do("Ada", "give", to="Bo", item="oak_log")
        await scene.do("Bo", "give", to="Ada", item="oak_log")

    scene = played(f'{ADA}{BO.replace("3, 64, 0", "9, 64, 9")}[[blocks]]\nat = [-3, 64, 0]\nblock = "oak_log"', script)
    story = [
        (each.actor, each.reason, each.changes["oak_log"], each.source or each.other) for each in scene.of("items")
    ]
    assert story == [
        ("Ada", "gathered", 1, "oak_log"),
        ("Ada", "dropped", -1, None),
        ("Ada", "recovered", 1, "Ada"),
        ("Ada", "placed", -1, None),
        ("Ada", "reclaimed", 1, "oak_log"),
        ("Ada", "given", -1, "Bo"),
        ("Bo", "received", 1, "Ada"),
        ("Bo", "given", -1, "Ada"),
        ("Ada", "received", 1, "Bo"),
    ]
    assert [(each.actor, each.to, each.count) for each in scene.of("transfer")] == [("Ada", "Bo", 1), ("Bo", "Ada", 1)]


def test_each_step_of_a_craft_is_written_with_its_inputs_and_a_broken_tool_is_worn_out(played):
    async def script(scene):
        await scene.do("Ada", "dig", x=1, y=64, z=0)
        await scene.do("Ada", "craft", item="wooden_pickaxe")

    kit = "inventory = { oak_log = 3, wooden_pickaxe = 1 }\nwear = { wooden_pickaxe = 58 }\n"
    scene = played(f'{ADA}{kit}[[blocks]]\nat = [1, 64, 0]\nblock = "stone"', script)
    crafts = [event.changes for event in scene.of("items") if event.reason == "crafted"]
    assert {"oak_planks": -4, "crafting_table": 1} in crafts
    assert crafts[-1] == {"oak_planks": -3, "stick": -2, "wooden_pickaxe": 1}
    assert (scene.moves()["placed"], scene.moves()["worn_out"]) == ({"crafting_table": -1}, {"wooden_pickaxe": -1})


def test_a_harvest_is_net_of_its_seed_and_a_hunt_names_the_animal(played):
    async def script(scene):
        await scene.do("Ada", "farm", crop="carrots")
        await scene.command("setblock 2 64 0 minecraft:carrots[age=7]")
        await scene.do("Ada", "farm", crop="carrots")
        await scene.do("Ada", "attack", target="cow")

    field = '[[blocks]]\nat = [2, 63, 0]\nblock = "farmland[moisture=7]"\n'
    cow = '[[entities]]\nkind = "cow"\nat = [-3, 64, 0]\nstill = true'
    scene = played(f"{ADA}inventory = {{ carrot = 1, iron_sword = 1, iron_hoe = 1 }}\n{field}{cow}", script)
    assert scene.moves()["reclaimed"] == {"carrot": 1}
    assert scene.moves()["harvested"]["carrot"] >= 1
    assert {event.source for event in scene.of("items") if event.reason == "gathered"} == {"cow"}
    assert [event.creature for event in scene.of("killed")] == ["cow"]
    assert scene.food()["harvested"] == scene.moves()["harvested"]["carrot"]


def test_food_is_followed_through_a_chest_a_furnace_a_meal_and_a_death(played):
    async def script(scene):
        await scene.do("Ada", "take", item="beef", count=5)
        await scene.do("Ada", "smelt", item="beef", count=2)
        await scene.do("Ada", "eat", item="cooked_beef")
        await scene.do("Ada", "store", item="beef", count=1)
        await scene.command("tp Bo 20 64 0")
        await scene.command("damage Ada 100 minecraft:player_attack by Bo")
        await scene.do("Bo", "wait", seconds=3)
        assert scene.food() == {"found": 7, "eaten": 1, "stored": 3, "lost_with_dead": 3}
        await scene.do("Bo", "pick_up", item="cooked_beef")
        await scene.do("Bo", "dig", x=0, y=64, z=-6)
        await scene.do("Bo", "wait", seconds=1)

    chest = '[[blocks]]\nat = [0, 64, -6]\nblock = "chest"\ncontents = { beef = 7 }'
    scene = played(f"{ADA}food = 10\ninventory = {{ furnace = 1, coal = 1 }}\n{BO}{chest}", script)
    smelted = sum((Counter(each.changes) for each in scene.of("contents") if each.reason == "smelted"), Counter())
    assert smelted == {"cooked_beef": 2}
    assert scene.moves()["died"] == {"beef": -2, "cooked_beef": -1}
    assert set(scene.moves("Bo")) <= {"recovered", "gathered"}
    assert scene.moves("Bo")["recovered"]["cooked_beef"] == 1
    assert [(each.actor, each.by) for each in scene.of("hurt")] == [("Ada", "Bo")]
    assert scene.of("contents")[-1].reason == "spilled"
    assert "stored" not in scene.food()


def test_a_hut_is_a_built_lit_room_until_it_is_breached_and_again_when_one_block_mends_it(played):
    async def script(scene):
        async with scene.surveyor().surveying():
            await scene.do("Ada", "build", blueprint="hut", x=0, y=64, z=-8)
            await scene.do("Ada", "place", item="white_bed")
            await scene.two_rounds()
            room = scene.of("enclosure")[-1]
            assert (room.low, room.high, room.cells) == ((-1, 64, -9), (1, 65, -7), 18)
            assert (room.enclosed, room.built, room.lit, room.placed, room.walls) == (True, True, True, 33, 33)
            assert len(room.beds) == 1

            await scene.command("setblock 2 65 -8 minecraft:air")
            await scene.two_rounds()
            assert (scene.of("enclosure")[-1].at, scene.of("enclosure")[-1].enclosed) == (room.at, False)
            await scene.do("Ada", "place", item="cobblestone", x=2, y=65, z=-8)
        assert scene.of("enclosure")[-1].built and scene.of("enclosure")[-1].enclosed

    scene = played(f"{ADA}inventory = {{ cobblestone = 43, oak_door = 1, torch = 1, white_bed = 1 }}", script)
    destroyed = [(each.at, each.block, each.actor) for each in scene.of("block") if each.change == "destroyed"]
    assert destroyed == [((2, 65, -8), "cobblestone", None)]


def test_a_burrow_encloses_but_is_not_built(played):
    async def script(scene):
        async with scene.surveyor().surveying():
            await scene.do("Ada", "shelter")

    (room,) = played(ADA, script).of("enclosure")
    assert (room.enclosed, room.built, room.lit, room.placed) == (True, False, False, 1)


def test_the_map_has_each_chunk_and_creature_once_and_follows_changes_also_after_a_resume(played):
    async def script(scene):
        async with scene.surveyor().surveying():
            await scene.do("Ada", "dig", x=-1, y=63, z=-1)
            await scene.do("Ada", "go_to", x=-14, y=64, z=0)
        scene.state.ledger.readers.pop()
        await scene.command("setblock -2 64 -1 minecraft:stone")
        await scene.do("Ada", "wait", seconds=1)
        later = scene.surveyor()
        for event in [event for event in scene.events if event.kind in KINDS]:
            later.add(event)
        async with later.surveying():
            pass

    pond = '[[blocks]]\nat = [5, 62, 6]\nto = [5, 63, 6]\nblock = "water"\n'
    scene = played(f'{ADA}{BO}{pond}[[entities]]\nkind = "pig"\nat = [8, 64, 8]\nstill = true', script)
    tiles = {tile.chunk: tile for tile in scene.of("tile")}
    assert len(tiles) == len(scene.of("tile")) > 9
    assert Counter(tiles[0, 0].columns()) == {("grass_block", 63, 0): 255, ("dirt", 61, 2): 1}
    assert tiles[0, 0].columns()[6 * 16 + 5].water == 2
    changes = [column for event in scene.of("surface") for column in event.columns]
    assert changes == [(-1, -1, "dirt", 62, 0), (-2, -1, "stone", 64, 0)]
    assert [mob[1:] for mob in scene.of("mobs")[0].animals["pig"]] == [(8, 64, 8)]
    walk = [event.position[0] for event in scene.of("position") if event.actor == "Ada"]
    assert len({round(x) for x in walk if -13 < x < -2}) >= 2


def test_lag_is_the_servers_ticks_beside_the_wall_clock(played):
    async def script(scene):
        surveyor = LandRecorder(scene.state, list, real_time=True)
        for tick in range(0, 1300, 100):
            surveyor.add(events.Whereabouts(tick=tick, wall=tick / 10, time=tick, position=(0, 0, 0)))
        await scene.residents["Ada"].body.look()

    assert [(lag.ticks, lag.seconds) for lag in played(ADA, script).of("lag")] == [(600, 60), (600, 60)]
