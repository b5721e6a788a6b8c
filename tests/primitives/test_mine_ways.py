import asyncio
from collections import defaultdict
from types import SimpleNamespace

import pytest

from node_bridge.bot.blocks import Block
from primitives.base.outcome import call
from primitives.shared.trail import Trail
from primitives.steps import mine_ways, obtaining
from primitives.steps.mine_ways import fork, way_in
from primitives.steps.prospecting import Mine
from recipes import load_book

LATE = """
time = 11400
blocks = [{ at = [-24, 51, -24], to = [24, 51, 24], block = "iron_ore" }]
residents = [{ name = "Ada", at = [0, 64, 0], inventory = { iron_pickaxe = 2, torch = 32, iron_sword = 1, bread = 9 } }]
[known]
sites = [{ blueprint = "hut", low = [58, 64, 58], high = [62, 66, 62], encloses = true, shell_done = true }]
"""


def test_each_new_gallery_has_a_way_back_of_its_own():
    trail = Trail("Ada")
    trail.tunnel += [*((n, 66 - n, 0) for n in range(51)), *((n, 16, 0) for n in range(51, 200))]
    galleries = []
    for _ in range(8):
        (x, y, z), (dx, _, dz) = fork(trail, 16, ())
        gallery = [(x + n * dx, y, z + n * dz) for n in range(1, 120)]
        trail.tunnel += gallery
        assert x < 100
        assert not set(trail.way_back(gallery[-1])) & {step for other in galleries for step in other[12:]}
        galleries.append(gallery)


def test_the_way_in_begins_at_the_mouth_however_near_overhead_the_rest_of_the_tunnel_is():
    trail, face = Trail("Ada"), (110, 16, 0)
    trail.tunnel += [(n, 126 - n, 0) for n in range(111)]
    for here in ((40, 96, 0), (60, 82, 8), (0, 127, 3)):
        assert way_in(trail, here, face)[0] == (0, 126, 0)
    assert all(y < 66 for _, y, _ in way_in(trail, (60, 66, 0), face))
    assert way_in(trail, (200, 70, 0), face) is None


def test_a_mine_that_was_only_told_of_is_not_dug_down_to(stepped):
    scene = """
    blocks = [{ at = [-12, 58, -12], to = [12, 58, 12], block = "iron_ore" }]
    [[residents]]
    name = "Ada"
    at = [0, 64, 0]
    inventory = { stone_pickaxe = 1, torch = 8 }
    places = { mine = [40, 16, 40] }
    """

    async def script(residents, stage):
        return (await residents["Ada"].act(call("collect", item="raw_iron"), "test")).outcome, residents["Ada"].trail

    outcome, trail = stepped.stage(scene, script)
    assert outcome.status == "done"
    assert trail.tunnel[0][1] >= 62


def test_a_new_gallery_crosses_a_teammates_but_does_not_run_beside_it():
    trail = Trail("Ada")
    trail.tunnel += [*((n, 66 - n, 0) for n in range(51)), *((n, 16, 0) for n in range(51, 200))]
    (x, y, z), (dx, _, dz) = first = fork(trail, 16, ())
    assert fork(trail, 16, {(x + 24 * dx + n * dz, y, z + 24 * dz + n * dx) for n in range(-50, 50)}) == first
    assert fork(trail, 16, {(x + n * dx + 2 * dz, y, z + n * dz + 2 * dx) for n in range(120)}) != first


@pytest.mark.parametrize(
    ("here", "gallery"), [((0, 66, 0), range(40, 100)), ((40, 26, 0), range(40, 100)), ((0, 66, 500), range(199, 200))]
)
def test_a_new_gallery_is_begun_from_the_mouth_or_the_stair_but_in_no_mine_left_far_behind(monkeypatch, here, gallery):
    trail, away = Trail("Ada"), here[2]
    for z in {0: None, away: None}:
        trail.tunnel += [*((n, 66 - n, z) for n in range(51)), *((n, 16, z) for n in range(51, 200))]

    async def follow(*_):
        pass

    monkeypatch.setattr(mine_ways, "follow_tunnel", follow)
    senses, sites = SimpleNamespace(cell=here), SimpleNamespace(dug=())
    mine = Mine(SimpleNamespace(trail=trail, senses=senses, sites=sites, tidy_up=[]), 16)
    asyncio.run(mine._go_back_in((199, 16, away)))
    x, _, z = mine._face
    assert z == away
    assert x in gallery


@pytest.mark.parametrize(
    ("below", "safe"),
    [
        (["stone"], True),
        (["gravel", "gravel"], True),
        (["lava"], False),
        (["air"], False),
        (["magma_block"], False),
        (["gravel", "lava"], False),
        (["gravel", "gravel", "air"], False),
    ],
)
def test_ore_in_the_floor_is_taken_only_over_firm_ground(below, safe):
    def block(name):
        full = name not in ("air", "lava")
        return Block(name=name, top=full, full=full, properties={}, harmful=name in ("lava", "magma_block"))

    async def region(*_):
        return defaultdict(lambda: block("stone"), {(6, 14 - n, 0): block(name) for n, name in enumerate(below)})

    ctx = SimpleNamespace(body=SimpleNamespace(region=region), book=load_book(), tidy_up=[])
    ctx.senses, ctx.sites = SimpleNamespace(cover=40), SimpleNamespace(dug=())
    mine = Mine(ctx, 16)
    mine._behind, mine._face = [(n, 16, 0) for n in range(8)], (8, 16, 0)
    assert asyncio.run(mine.sealed_without((6, 15, 0))) == safe


@pytest.mark.slow
def test_a_companion_that_may_dig_anywhere_is_not_called_home(stepped):
    async def script(residents, stage):
        residents["Ada"].state.sites.invited = True
        return (await residents["Ada"].act(call("collect", item="raw_iron"), "test")).outcome

    outcome = stepped.stage(LATE, script)
    assert (outcome.status, outcome.code) == ("done", None)


@pytest.mark.slow
def test_obtain_does_not_count_the_call_home_as_a_tunnel_that_found_nothing(stepped, monkeypatch):
    async def script(residents, stage):
        ada = residents["Ada"]
        return (await ada.act(call("obtain", item="raw_iron"), "test")).outcome.status, ada.trail.called_home_on

    monkeypatch.setattr(obtaining, "_TUNNELS", 0)
    assert stepped.stage(LATE, script) == ("done", 0)
