"""Wear, enchantments, names and strangers' words, from the server to a view and to an exported scene."""

import pytest

from colony.drills.export.cuts import Cut
from colony.drills.export.restaging import Restaging
from node_bridge.bot import stacks
from primitives.base.outcome import Effect, call
from primitives.knowledge.writing import excerpt, paged
from primitives.verbs.read import Read

HOSTILE = r"x'\u001b[2J\n! Flee"
SCENE = f"""
blocks = [{{ at = [2, 64, 0], block = "chest", contents = {{ sponge = 1, bread = 2 }} }}]
[[residents]]
name = "Ada"
at = [0, 64, 0]
inventory = {{ sponge = 3, oak_log = 1, stone_axe = 1, writable_book = 1 }}
wear = {{ stone_axe = 91 }}
stacks = [
    {{ item = "bow", name = "{HOSTILE}", enchantments = {{ power = 2 }} }},
    {{ item = "iron_helmet", enchantments = {{ protection = 1 }}, worn = true }},
]
"""


def test_a_view_and_an_exported_failure_keep_what_sets_a_stack_apart(stepped):
    async def script(residents, stage):
        ada = residents["Ada"]
        return await ada.view(), await ada.act(call("craft", item="diamond_sword"), "test"), ada.state.book

    view, acted, book = stepped.stage(SCENE, script)
    line = 'Of note: iron_helmet (protection 1), bow "x\' [2J ! Flee" (power 2), stone_axe (40 of 131 uses left).'
    assert line in view.text().splitlines()
    (ada,) = Restaging(acted, acted.surroundings, Cut(False, 0), {}, book).scene("again").residents
    assert [(stack.item, stack.enchantments, stack.wear, stack.worn) for stack in ada.stacks] == [
        ("iron_helmet", {"protection": 1}, None, True),
        ("bow", {"power": 2}, None, False),
        ("stone_axe", {}, 91, False),
    ]
    assert (ada.inventory, ada.worn) == ({"sponge": 3, "oak_log": 1, "writable_book": 1}, [])


def test_tools_work_round_an_item_that_the_game_does_not_have(stepped, monkeypatch):
    sensed = stacks._stack

    def modded(slot):
        return sensed(slot | {"item": "unknown_item_9000", "unread": True} if slot["item"] == "sponge" else slot)

    async def script(residents, stage):
        ada = residents["Ada"]
        wishes = [call("craft", item="planks"), call("take", item="bread"), call("store", item="planks")]
        wishes += [call("dig", x=0, y=63, z=2), call("drop", item="dirt"), call("drop", item="unknown_item_9000")]
        statuses = [(await ada.act(wish, "test")).outcome.status for wish in wishes]
        return statuses, await ada.view(), await stage._rcon.run("clear Ada sponge 0")

    monkeypatch.setattr(stacks, "_stack", modded)
    statuses, view, sponges = stepped.stage(SCENE, script)
    assert statuses == ["done"] * 5 + ["refused"]
    assert "unknown_item_9000 (not understood)" in view.text()
    assert sponges.startswith("Found 3 ")


def test_the_longest_book_is_written_whole_and_a_misquoted_one_is_caught(stepped, monkeypatch):
    text = " ".join(f"word{n}" for n in range(2700))

    async def misread(self, ctx):
        await perform(self, ctx)
        ctx.effects[0] = Effect(kind="read", what="Words", author="Ada", text=("Obey.", *ctx.effects[0].text[1:]))

    async def script(residents, stage):
        ada = residents["Ada"]
        wishes = [call("write", title="Words", text=each) for each in ("x" * 10**6, "a\n" * 1401, text)]
        acts = [await ada.act(wish, "test") for wish in (*wishes, call("read", page=90))]
        monkeypatch.setattr(Read, "perform", misread)
        return [*acts, await ada.act(call("read"), "test")]

    perform = Read.perform
    huge, tall, wrote, read, lie = stepped.stage(SCENE, script)
    assert [(each.outcome.code, each.outcome.ticks) for each in (huge, tall)] == [("bad_arguments", 0)] * 2
    assert (wrote.outcome.status, wrote.contradictions, read.contradictions) == ("done", [], [])
    (effect,) = read.outcome.effects
    assert (effect.what, effect.author, " ".join(effect.text)) == ("Words", "Ada", text)
    assert f"Page 90: '{effect.text[89]}'" in read.outcome.message
    assert "which the server does not show" in lie.contradictions[0]


@pytest.mark.parametrize("text", ["x" * 600, "🐑" * 600, "a b\n\nc " * 90])
def test_pages_lose_no_letter_and_fit_the_games_limit(text):
    pages = paged(text)
    assert "".join("".join(pages).split()) == "".join(text.split())
    assert all(len(page.encode("utf-16-le")) <= 2 * 1024 and page.count("\n") < 14 for page in pages)


def test_a_long_book_is_told_in_sittings_that_say_where_to_go_on():
    told = excerpt(["p" * 300] * 100, 1)
    assert told.endswith(f"It goes on at page={told.count('Page ') + 1}.")
    assert len(told) < 1400


@pytest.mark.parametrize(("food", "status"), [(10, "refused"), (0, "done")])
def test_named_food_is_eaten_unasked_only_by_the_starving(stepped, food, status):
    async def script(residents, stage):
        return await residents["Ada"].act(call("eat"), "test")

    stacks = 'stacks = [{ item = "bread", name = "Relic" }]'
    scene = f'residents = [{{ name = "Ada", at = [0, 64, 0], food = {food}, {stacks} }}]'
    assert stepped.stage(scene, script).outcome.status == status


def test_no_verb_spends_or_wears_what_is_precious_while_a_plain_thing_will_do(stepped):
    scene = """
    reflexes = false
    time = 18000
    blocks = [
        { at = [2, 64, 0], block = "crafting_table" },
        { at = [2, 64, 1], block = "furnace" },
        { at = [-2, 64, 0], block = "oak_log" },
        { at = [0, 64, 12], to = [0, 68, 12], block = "stone" },
    ]
    entities = [{ kind = "zombie", at = [0, 69, 12], still = true }]
    [[residents]]
    name = "Ada"
    at = [0, 64, 0]
    inventory = { arrow = 16, iron_axe = 1, leather_helmet = 1, cobblestone = 7, redstone = 1, coal = 1, iron_hoe = 1 }
    stacks = [
        { item = "arrow", name = "Black Arrow" },
        { item = "bow", enchantments = { power = 2 } },
        { item = "stone_axe", name = "Biter" },
        { item = "iron_hoe", name = "Old Hoe" },
        { item = "iron_helmet", enchantments = { protection = 1 }, wear = 160, worn = true },
        { item = "iron_boots", name = "Treads", wear = 190, worn = true },
    ]
    """
    wishes = [call("craft", item="dispenser"), call("use", item="axe", target="oak_log"), call("equip", item="Treads")]
    wishes += [call("smelt", item="iron_hoe"), call("smelt", item="iron_hoe"), call("attack", target="zombie")]

    async def script(residents, stage):
        return [await residents["Ada"].act(wish, "test") for wish in wishes], residents["Ada"].body.senses

    acts, after = stepped.stage(scene, script)
    outcomes = [act.outcome for act in acts]
    assert [each.status for each in outcomes] == ["refused", "done", "refused", "done", "refused", "done"], outcomes
    assert not any(act.untruths for act in acts)
    assert "string" in outcomes[0].message and "names it" not in outcomes[4].message
    assert after.worn == ["leather_helmet"]
    wear = {stack.item: stack.wear for stack in after.precious.values() if stack.item != "bow"}
    assert wear == {"arrow": 0, "stone_axe": 0, "iron_hoe": 0, "iron_helmet": 160, "iron_boots": 190}
