"""The facts of books, livestock and mechanisms, from real bots."""

from primitives.base.outcome import call

SCENE = """
reflexes = false
residents = [
  { name = "Ada", at = [0, 64, 0], inventory = { writable_book = 2, wheat = 2 } },
  { name = "Bo", at = [2, 64, 0] },
]
entities = [{ kind = "cow", at = [-3, 64, 0] }, { kind = "cow", at = [-3, 64, 2] }]
blocks = [
  { at = [0, 64, 4], block = "lever[face=floor]" },
  { at = [1, 64, 4], block = "iron_trapdoor" },
  { at = [0, 64, -4], block = "lever[face=floor]" },
  { at = [2, 64, -4], block = "oak_trapdoor" },
]
"""


def test_books_young_animals_and_switches_that_move_something_are_facts(stepped):
    async def script(residents, _stage):
        events = []
        residents["Ada"].state.ledger.readers.append(events.append)
        for who, wish in [
            ("Ada", call("breed", animal="cow")),
            ("Ada", call("write", title="Ore", text="Iron lies under the hill.")),
            ("Ada", call("give", to="Bo", item="written_book")),
            ("Ada", call("write", title="Again", text="IRON lies\nunder the     hill.")),
            ("Bo", call("read")),
            ("Bo", call("use", x=0, y=64, z=4)),
            ("Bo", call("use", x=0, y=64, z=-4)),
            ("Bo", call("use", x=2, y=64, z=-4)),
        ]:
            acted = await residents[who].act(wish, "test")
            assert (acted.outcome.status, acted.contradictions) == ("done", []), acted.outcome.message
        await residents["Ada"].act(call("write", title="Third", text="No book is left."), "test")
        return [event for event in events if event.kind in ("wrote", "read", "bred", "worked")]

    bred, wrote, again, read, worked = stepped.stage(SCENE, script)
    assert (bred.actor, bred.creature, bred.at[1]) == ("Ada", "cow", 64)
    assert (wrote.actor, wrote.title, wrote.characters) == ("Ada", "Ore", 25)
    assert (read.actor, read.author, read.title) == ("Bo", "Ada", "Ore")
    assert again.characters == wrote.characters
    assert wrote.digest == again.digest == read.digest
    assert (worked.at, worked.block, worked.moved_at, worked.moved) == (
        (0, 64, 4),
        "lever",
        (1, 64, 4),
        "iron_trapdoor",
    )
