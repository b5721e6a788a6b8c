"""Storerooms, precious things in chests and at a villager's counter, and how trades and thrown rubble are booked."""

from collections import Counter

from colony.analysis.accounts.food import Meals
from colony.analysis.score.colony import Colony
from colony.resident.memory import Memory
from colony.resident.resident import Resident
from primitives.base.outcome import call, call_at
from primitives.verbs.store import Store

FARMER = """
entities = [{ kind = "villager", at = [3, 64, 0], profession = "farmer", offers = [
  { price = { emerald = 1 }, goods = { bread = 6 } },
  { price = { carrot = 22 }, goods = { emerald = 1 } },
] }]
"""
NAMED_EMERALDS = """give Ada emerald[custom_name='"Heirloom"'] 5"""


def recording(resident):
    resident.state.ledger.readers.append((events := []).append)
    return events


def booked(events):
    return [(event.reason, event.changes) for event in events if event.kind == "items"]


def test_a_storeroom_of_sixty_is_remembered_after_a_restart_and_corrected_when_it_has_changed(stepped, tmp_path):
    goods = ("apple", "bone", "coal", "flint", "paper")
    cells = [(2 * (n % 10), 64, 3 * (n // 10) + 2) for n in range(60)]
    chests = ",".join(
        f'{{ at = {list(cell)}, block = "barrel", contents = {{ {goods[n % 5]} = {n + 1} }} }}'
        for n, cell in enumerate(cells[:-1])
    )
    last = f'{{ at = {list(cells[-1])}, block = "barrel", contents = {{ string = 9 }} }}'
    scene = f'careful = true\nblocks = [{chests}, {last}]\nresidents = [{{ name = "Ada", at = [0, 64, 0] }}]'

    def opened(acted):
        return sum(line.text.startswith("opened") for line in acted.outcome.log)

    async def script(residents, stage):
        ada = residents["Ada"]
        searched = await ada.act(call("take", item="diamond"), "test")
        Memory.open(tmp_path, "world", "Ada", print, ada.memory.model_copy()).save()
        ada.state.sites.chests.clear()
        Resident(ada.body, ada.state, Memory.open(tmp_path, "world", "Ada", print))
        view = await ada.view()
        await ada.act(call("go_to", x=0, z=0), "test")
        straight = await ada.act(call("take", item="string", count=2), "test")
        await stage.command("setblock {} {} {} air".format(*cells[-1]))
        await stage.command("setblock {} {} {} air".format(*cells[-2]))
        await stage.command('setblock {} {} {} chest{{Items:[{{Slot:0b,id:"diamond",count:1}}]}}'.format(*cells[-2]))
        moved = await ada.act(call("take", item="diamond"), "test")
        return searched, view, straight, moved, ada.state.sites.stock()

    searched, view, straight, moved, stock = stepped.stage(scene, script)
    assert (searched.outcome.code, opened(searched), len(searched.outcome.message) < 300) == ("not_found", 60, True)
    assert (view.stock["string"], view.stock["apple"]) == (9, sum(range(1, 60, 5)))
    assert (straight.outcome.status, opened(straight)) == ("done", 1)
    assert (moved.outcome.status, moved.contradictions, "string" in stock) == ("done", [], False)


def test_what_is_precious_is_stored_only_by_name_and_a_double_chest_is_booked_once(stepped):
    scene = """
    blocks = [
      { at = [0, 64, -6], block = "chest[facing=south,type=right]", contents = { coal = 5 } },
      { at = [1, 64, -6], block = "chest[facing=south,type=left]" },
    ]
    residents = [{ name = "Ada", at = [9, 64, -6], inventory = { emerald = 2 } }]
    """

    async def script(residents, stage):
        ada = residents["Ada"]
        await stage.command(NAMED_EMERALDS)
        events = recording(ada)
        wishes = [call("store", item="everything"), call("go_to", x=-9, z=-6), call("store", item="Heirloom", count=3)]
        wishes += [
            call("take", item="emerald", count=2),
            call("store", item="everything"),
            call("take", item="Heirloom", count=1),
        ]
        wishes.append(call_at("look", (1, 64, -6)))
        return [await ada.act(wish, "test") for wish in wishes], events

    acts, events = stepped.stage(scene, script)
    assert [(acted.outcome.status, acted.contradictions) for acted in acts] == [("done", [])] * 7
    assert "Stored 2 emerald in" in acts[0].outcome.message
    assert "holds 5 coal, 2 emerald, 2 emerald 'Heirloom', with" in acts[-1].outcome.message
    assert [e.changes for e in events if e.kind == "contents" and e.reason == "found"] == [{"coal": 5}]


def test_a_trade_spares_what_is_named_and_is_booked_as_no_produce(stepped):
    async def script(residents, stage):
        ada = residents["Ada"]
        await stage.command(NAMED_EMERALDS)
        await stage.command("give Ada carrot 30")
        await ada.body.wait(2)
        events = recording(ada)
        wishes = [call("trade", item="bread"), call("trade", item="emerald"), call("trade", item="bread", count=12)]
        return [(await ada.act(wish, "test")).outcome for wish in wishes], events, ada

    outcomes, events, ada = stepped.stage(FARMER + 'residents = [{ name = "Ada", at = [0, 64, 0] }]', script)
    assert [outcome.status for outcome in outcomes] == ["failed", "done", "partial"]
    assert [(stack.name, stack.count) for stack in ada.body.senses.precious.values()] == [("Heirloom", 5)]
    assert booked(events) == [("traded", {"carrot": -22, "emerald": 1}), ("traded", {"emerald": -1, "bread": 6})]
    colony, meals = Colony(ada.state.book), Meals(ada.state.book, set())
    for event in (event for event in events if event.kind == "items"):
        colony.items(event)
        meals.items(event)
    account = meals.result()
    lines = {line.key: line.count for line in (*account.sources, *account.fates)}
    assert not colony.output.produced
    assert (lines["bought"], lines["sold"], lines["appeared"], lines["missing"]) == (6, 22, 0, 0)


def test_a_trade_that_is_stopped_with_the_price_laid_out_loses_nothing(stepped):
    async def script(residents, stage):
        ada, stopped = residents["Ada"], []
        events = recording(ada)

        def stop_once_paid(exchange):
            """The first click clears what the server filled in. The stop overtakes the next, which pay."""
            if exchange.op == "click" and exchange.senses.window and not stopped:
                stopped.append(exchange)
                ada.halt()

        with ada.body.overhearing(stop_once_paid):
            first = await ada.act(call("trade", item="bread", count=12), "test")
        held = dict(ada.body.senses.inventory)
        return first, held, await ada.act(call("trade", item="bread"), "test"), events

    scene = FARMER + 'residents = [{ name = "Ada", at = [0, 64, 0], inventory = { emerald = 9 } }]'
    first, held, again, events = stepped.stage(scene, script)
    assert (first.outcome.code, bool(first.untruths), held) == ("stopped", False, {"emerald": 9})
    assert again.outcome.status == "done"
    assert {reason for reason, _ in booked(events)} == {"traded"}


def test_a_villager_who_serves_a_stranger_is_busy_and_stands_still(stepped):
    async def script(residents, stage):
        ada, bo = residents["Ada"], residents["Bo"]
        farmer = next(creature for creature in (await bo.body.look()).creatures if creature.kind == "villager")
        await bo.body.touch(farmer.id)
        acted = await ada.act(call("trade", item="bread"), "test")
        start = ada.body.senses.creature(farmer.id).position
        await ada.body.wait(600)
        return acted.outcome, start, ada.body.senses.creature(farmer.id).position

    people = '{ name = "Ada", at = [0, 64, 0], inventory = { emerald = 1 } }, { name = "Bo", at = [3, 64, 2] }'
    outcome, start, end = stepped.stage(f"{FARMER}residents = [{people}]", script)
    assert (outcome.code, outcome.fault, start) == ("occupied", "world", end)


def test_rubble_is_booked_as_dropped_and_what_is_pledged_or_requested_is_kept(stepped):
    scene = """
    blocks = [{ at = [2, 64, 0], block = "coal_ore" }]
    residents = [
      { name = "Ada", at = [0, 64, 0], inventory = { stone_pickaxe = 1, tuff = 64, diorite = 64, dirt = 2112 } },
      { name = "Bo", at = [-9, 64, 0] },
    ]
    """

    async def script(residents, stage):
        ada = residents["Ada"]
        await residents["Bo"].act(call("request", item="diorite", count=5), "test")
        await ada.act(call("pledge", job=1, item="tuff", count=1), "test")
        events = recording(ada)
        return await ada.act(call("collect", item="coal"), "test"), events

    acted, events = stepped.stage(scene, script)
    assert (acted.outcome.message, acted.contradictions) == (
        "Collected 1 coal. You threw away 64 dirt to make room.",
        [],
    )
    assert dict(booked(events)) == {"dropped": {"dirt": -64}, "gathered": {"coal": 1}}


def test_the_audit_notices_what_was_left_of_everything(stepped, monkeypatch):
    scene = """
    blocks = [{ at = [2, 64, 0], block = "chest" }]
    residents = [{ name = "Ada", at = [0, 64, 0], inventory = { coal = 3, dirt = 5, bread = 1 } }]
    """
    monkeypatch.setattr(Store, "_goods", lambda *_: Counter(coal=3))
    acted = stepped.stage(scene, lambda residents, _: residents["Ada"].act(call("store", item="everything"), "test"))
    assert "5 dirt is still carried" in acted.contradictions[0]
