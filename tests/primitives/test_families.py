"""What can go wrong with a birth, and what a child may do."""

import asyncio
import random

import pytest

from colony.ledger import events
from colony.resident.kinship import Kinship
from colony.servers.commands import WorldCommands
from primitives.base.outcome import Blocked, call
from primitives.knowledge.childhood import food_points, is_mining, shares_of
from recipes import load_book

BOOK = load_book("1.21.4")
HOUSE = """
blocks = [
  { at = [-4, 64, -4], to = [4, 67, 4], block = "oak_planks" },
  { at = [-3, 64, -3], to = [3, 66, 3], block = "air" },
  { at = [-3, 64, -3], to = [1, 64, -3], block = "white_bed[part=head,facing=north]" },
  { at = [-3, 64, -2], to = [1, 64, -2], block = "white_bed[part=foot,facing=north]" },
]
residents = [
  { name = "Ada", at = [-2, 64, 1], inventory = { bread = 9 } },
  { name = "Bo", at = [-1, 64, 1], inventory = { bread = 9 } },
  { name = "Cy", at = [0, 64, 1], inventory = { bread = 9 } },
  { name = "Dee", at = [1, 64, 1], inventory = { bread = 9 } },
]
"""


def wed(residents, one, other, name="Kim"):
    pairs = ((one, other), (other, one))
    return [residents[who].act(call("start_family", partner=whom, name=name), "test") for who, whom in pairs]


async def loaves(residents):
    return [(await each.body.look()).inventory["bread"] for each in residents.values()]


@pytest.mark.parametrize(("life", "words"), [("", "5 stand for 5"), ("population = 5", "limit of 5")])
def test_of_two_couples_one_gets_the_last_place_and_the_other_keeps_its_food(stepped, life, words):
    async def script(residents, stage):
        acts = await asyncio.gather(*wed(residents, "Ada", "Bo"), *wed(residents, "Cy", "Dee", "Lu"))
        return acts, await loaves(residents)

    acts, left = stepped.stage(f"life = {{ {life} }}{HOUSE}", script)
    assert [acted.outcome.status for acted in acts] == ["done", "done", "failed", "failed"]
    assert all(words in acted.outcome.message for acted in acts[2:])
    assert [acted.contradictions for acted in acts] == [[]] * 4
    assert left == [5, 5, 9, 9]


def test_a_child_who_appears_among_dropped_goods_is_not_taken_for_an_earlier_player(stepped):
    async def script(residents, stage):
        return await asyncio.gather(*wed(residents, "Ada", "Bo"))

    aside = HOUSE.replace("64, 1], inventory", "64, 3], inventory")
    lying = ", ".join(f'{{ kind = "item", item = "torch", at = [0, {y}, 0] }}' for y in (64, 68))
    acts = stepped.stage(f"life = {{}}\nentities = [{lying}]{aside}", script)
    assert [each.outcome.status for each in acts] == ["done", "done"], acts[0].outcome.message


def test_no_child_takes_over_an_earlier_player_and_their_goods(stepped, monkeypatch):
    async def script(residents, stage):
        ada = residents["Ada"]
        monkeypatch.setattr(ada.state.families, "check_name", lambda *_: None)  # As if Dee had left before the run.
        await ada.state.world.command("kick Dee")
        await ada.body.wait(5)
        return await asyncio.gather(*wed(residents, "Ada", "Bo", "Dee"))

    acts = stepped.stage(f"life = {{}}{HOUSE}", script)
    assert ["Somebody has played as Dee" in each.outcome.message for each in acts] == [True, True]


def test_nothing_is_used_up_when_the_login_fails(stepped):
    async def script(residents, stage):
        return await asyncio.gather(*wed(residents, "Ada", "Bo")), await loaves(residents)

    acts, left = stepped.stage(f"life = {{}}\nswitches.max_players = 4{HOUSE}", script)
    assert {(each.outcome.status, each.outcome.fault) for each in acts} == {("failed", "world")}
    assert "The server is full" in acts[0].outcome.message
    assert left == [9] * 4


def test_a_birth_that_loses_a_parent_costs_the_other_nothing_and_can_be_tried_again(stepped, monkeypatch):
    command, mishaps = WorldCommands.command, {"tp Kim": "kick Dee", "clear Bo": "kill Bo"}

    async def unlucky(self, text):
        if mishap := next((mishaps.pop(start) for start in list(mishaps) if text.startswith(start)), None):
            await self._rcon.run(mishap)
        return await command(self, text)

    async def script(residents, stage):
        monkeypatch.setattr(WorldCommands, "command", unlucky)
        found, booked = [], []
        residents["Ada"].state.ledger.readers.append(booked.append)
        for partner in ("Dee", "Bo", "Cy"):
            acted, _ = await asyncio.gather(*wed(residents, "Ada", partner))
            await residents["Ada"].act(call("wait", seconds=0.2), "test")
            senses = residents["Ada"].body.senses
            found.append((acted.outcome.status, "Kim" in senses.players))
        return found, booked

    found, booked = stepped.stage(f"life = {{}}{HOUSE}", script)
    assert found == [("failed", False), ("failed", False), ("done", True)]
    (born,) = (each for each in booked if each.kind == "born")
    given = [each for each in booked if each.kind == "items" and each.reason == "birth"]
    assert -sum(each.changes["bread"] for each in given) == born.food["bread"] == 8


def test_whoever_gets_no_answer_gives_up_and_is_told_what_to_do(stepped, monkeypatch):
    monkeypatch.setattr("primitives.verbs.start_family._PATIENCE_TICKS", 20)

    async def script(residents, stage):
        wish = call("start_family", partner="Bo", name="Kim")
        alone = [await residents["Ada"].act(wish, "test") for _ in range(2)]
        heard = (await residents["Bo"].view()).alerts
        asking = asyncio.ensure_future(residents["Bo"].act(call("start_family", partner="Ada", name="Lu"), "test"))
        await residents["Ada"].act(call("wait", seconds=0.2), "test")
        return alone[0].outcome, heard, (await asyncio.gather(residents["Ada"].act(wish, "test"), asking))[0].outcome

    alone, heard, together = stepped.stage(f"life = {{}}{HOUSE}", script)
    assert (alone.code, alone.next_step.tool) == ("not_found", "say")
    assert "start a family" in " ".join(heard)
    assert together.message.startswith("Lu was born")


NURSERY = """
life = {}
time = 18000
blocks = [
  { at = [2, 63, 0], block = "farmland" },
  { at = [2, 64, 0], block = "wheat[age=7]" },
  { at = [-2, 64, 0], block = "oak_log" },
  { at = [8, 64, 8], to = [10, 66, 10], block = "dirt" },
  { at = [9, 64, 9], to = [9, 65, 9], block = "air" },
]
entities = [{ kind = "cow", at = [0, 64, 3], still = true }]
residents = [{ name = "Kim", at = [0, 64, 0], food = 15, inventory = { iron_sword = 1, iron_pickaxe = 1, bread = 1 } }]
"""


def test_a_child_neither_mines_nor_fights_by_any_road_and_does_the_rest(stepped):
    async def script(residents, stage):
        kim, found, recorded = residents["Kim"], {}, []
        kim.state.ledger.record(events.Born(tick=0, actor="Kim", parents=(), generation=1, time=kim.body.senses.time))
        kim.state.ledger.readers.append(recorded.append)
        wishes = [call("dig", x=-2, y=64, z=0), call("collect", item="log"), call("collect", item="beef")]
        wishes += [call("attack", target="cow"), call("dig_down", blocks=3), call("obtain", item="stick")]
        for wish in [*wishes, call("farm", size=1), call("eat")]:
            found[str(wish)] = (await kim.act(wish, "test")).outcome
        with kim.body.attended():
            for motor in (kim.body.dig((-2, 64, 0), 60), kim.body.strike(1, 0, keep=0, stand=True)):
                with pytest.raises(Blocked, match="You are a child"):
                    await motor
            await stage.command("summon minecraft:zombie 5 64 0 {NoAI:1b}")
            await kim.body.wait(5)
            await kim.react()
            await stage.command("tp Kim 9 64 9")
            await kim.body.catch_up()
        walled_in = (await kim.act(call("go_to", x=20, z=20), "test")).outcome
        return list(found.values()), walled_in, recorded

    outcomes, walled_in, recorded = stepped.stage(NURSERY, script)
    assert [("You are a child" in each.message, each.status == "done") for each in outcomes] == [
        *[(True, False)] * 6,
        *[(False, True)] * 2,
    ], [each.message for each in outcomes][-2:]
    assert [each.call.tool for each in recorded if each.kind == "decision" and each.source == "reflex"] == ["flee"]
    assert walled_in.code == "unreachable"
    assert {each.block for each in recorded if each.kind == "block"} == {"wheat"}


def test_what_counts_as_mining():
    assert all(is_mining(BOOK, name) for name in ("stone", "dirt", "sand", "oak_log", "iron_ore", "chest"))
    light = ("wheat", "carrots", "short_grass", "oak_leaves", "white_bed", "pumpkin", "melon", "sugar_cane", "torch")
    assert not any(is_mining(BOOK, name) for name in light)


def test_a_birth_takes_enough_food_and_at_most_one_piece_more():
    dice = random.Random(1)
    for _ in range(200):
        foods = ("bread", "cooked_beef", "carrot")
        larders = {name: {item: dice.randrange(5) for item in foods} for name in ("Ada", "Bo")}
        shares = shares_of(BOOK, 40, larders)
        assert (shares is None) == (sum(food_points(BOOK, each) for each in larders.values()) < 40)
        if shares:
            assert 40 <= sum(food_points(BOOK, each) for each in shares.values()) < 48
            assert all(n <= larders[name][item] for name in shares for item, n in shares[name].items())


def test_close_kin_are_ancestors_and_those_who_share_a_parent():
    kinship = Kinship(events.LifeRules(population=9), ["A", "B", "C", "D"])
    for child, parents in {"ab": ("A", "B"), "ac": ("A", "C"), "cd": ("C", "D"), "abcd": ("ab", "cd")}.items():
        kinship.add(events.Born(tick=0, actor=child, parents=parents, generation=1, time=0))
    assert all(kinship.are_close_kin(*pair) for pair in [("A", "ab"), ("ab", "ac"), ("abcd", "D")])
    assert not any(kinship.are_close_kin(*pair) for pair in [("A", "B"), ("ab", "cd"), ("ab", "D")])
