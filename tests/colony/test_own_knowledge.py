"""One who was born in the colony knows only what it has seen, been told or read."""

from colony.ledger.events import Enclosure
from colony.resident.memory import Memory
from primitives.base.outcome import call

# A wall hides the hut, with its chest, from both residents.
SCENE = """
reflexes = false
residents = [
  { name = "Ada", at = [-12, 64, 2], inventory = { writable_book = 1 } },
  { name = "Kit", at = [-12, 64, 0], born_here = true, inventory = { stone_pickaxe = 1 } },
]
blocks = [
  { at = [-9, 64, -9], to = [-9, 70, 9], block = "bedrock" },
  { at = [6, 64, -2], to = [10, 66, 2], block = "cobblestone" },
  { at = [7, 64, -1], to = [9, 65, 1], block = "air" },
  { at = [8, 64, 2], to = [8, 65, 2], block = "air" },
  { at = [8, 64, -1], block = "chest", contents = { bread = 9 } },
]
[known]
sites = [{ blueprint = "hut", low = [6, 64, -2], high = [10, 66, 2], inside = [8, 64, 0], finished = true }]
chests = [{ at = [8, 64, -1], contents = { bread = 9 } }]
"""


async def do(resident, tool, **args):
    acted = await resident.act(call(tool, **args), "test")
    assert not acted.contradictions
    return acted.outcome


def test_a_child_can_use_nothing_that_it_has_not_heard_of_and_harms_none_of_it(stepped):
    async def script(residents, _stage):
        ada, kit = await residents["Ada"].view(), await residents["Kit"].view()
        assert (len(ada.buildings), ada.stock, ada.learned) == (1, {"bread": 9}, None)
        assert (kit.buildings, kit.stock) == ((), {})
        assert "hut" not in kit.text() and "chest" not in kit.text().replace("You can craft", "")
        assert "Blueprints: none" in kit.text()
        child = residents["Kit"]
        assert (await do(child, "go_to", target="hut")).status == "refused"
        assert (await do(child, "go_to", target="chest")).code == "not_found"
        assert "know of no chest" in (await do(child, "take", item="bread")).message
        assert "have not learned" in (await do(child, "build", blueprint="hut")).message
        mined = await do(child, "collect", item="cobblestone")
        hut = child.state.sites.sites[0]
        assert not [effect for effect in mined.effects if effect.kind == "broke" and hut.holds(effect.at)]

    stepped.stage(SCENE, script)


def test_the_colony_born_know_of_no_home_in_a_building_that_they_have_not_heard_of(stepped):
    async def script(residents, _stage):
        ada, kit = residents["Ada"], residents["Kit"]
        box = {"at": (8, 64, 0), "low": (7, 64, -1), "high": (9, 65, 1)}
        ada.state.families.homes.add(Enclosure.model_construct(**box, enclosed=True, built=True, cells=18, beds=[]))
        assert [(await each.view()).life.home for each in (ada, kit)] == [(8, 64, 0), None]
        await do(ada, "say", text="The hut is at 8,64,0")
        assert (await kit.view()).life.home == (8, 64, 0)

    stepped.stage(f"life = {{}}{SCENE}", script)


def test_what_it_is_told_is_a_claim_until_it_sees_it(stepped):
    async def script(residents, _stage):
        ada, kit = residents["Ada"], residents["Kit"]
        await do(ada, "say", text="Kit, the food chest is at 8, 64, -1. Our pen is near x=-12 z=-6. Ada is at 1,2,3")
        view = await kit.view()
        assert (view.stock, view.places, view.learned.blueprints) == ({}, {}, ("pen",))
        assert "not yet seen: 'food chest' at 8,64,-1, 'pen' at x -12, z -6." in view.text()
        assert "said to be" in (await do(kit, "go_to", target="pen")).message
        assert "found no pen at -12,64,-6, whatever 'Ada' says" in (await kit.view()).text()
        assert (await do(kit, "take", item="bread", count=2)).status == "done"
        view = await kit.view()
        assert ([each.blueprint for each in view.buildings], view.stock) == (["hut"], {"bread": 7})
        assert (view.places, view.learned.blueprints) == ({"food chest": (8, 64, -1)}, ("pen", "hut"))
        await do(ada, "say", text="The hut is at 100,64,100")
        assert "beside the hut" in (await do(kit, "go_to", target="hut")).message
        assert not ada.memory.places

    stepped.stage(SCENE, script)


def test_a_book_teaches_and_what_was_learned_is_saved(stepped):
    async def script(residents, _stage):
        ada, kit = residents["Ada"], residents["Kit"]
        await do(ada, "write", title="Ways", text="Hut: 8,64,0\nSheep: -20,64,9\nWe also build bridges.")
        await do(ada, "give", to="Kit", item="written_book")
        await do(kit, "read")
        saved = Memory.model_validate_json(kit.memory.model_dump_json())
        assert saved.knowledge == kit.memory.knowledge
        assert (saved.knowledge.books, saved.knowledge.blueprints) == (["Ways"], ["bridge", "hut"])
        assert saved.places == {"hut": (8, 64, 0), "sheep spot": (-20, 64, 9)}
        assert not (await kit.view()).buildings
        assert (await do(kit, "go_to", target="hut")).status == "done"
        view = await kit.view()
        assert (len(view.buildings), [each.name for each in view.learned.hearsay]) == (1, ["sheep spot"])

    stepped.stage(SCENE, script)
