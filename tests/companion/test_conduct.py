"""The companion's conduct in scenes, on the stepped clock."""

import asyncio
from dataclasses import replace

import pytest

from benchmarks.stand_ins.loopback import MODEL
from colony.frontends.companion.commands import OrderMind
from colony.frontends.companion.errand import Errand
from colony.frontends.companion.remainder import remainder
from colony.frontends.companion.service import Service
from colony.frontends.companion.session import accompany
from colony.frontends.companion.talk.replies import BRIEF, offered_to_model
from colony.ledger.events import Acted
from colony.ledger.file import Ledger
from colony.llm.budget import Limits
from colony.llm.gateway import Gateway
from colony.llm.providers import endpoint_for
from colony.minds.llm import LlmMind
from colony.resident.bot import Bot
from colony.resident.colony_state import ColonyState
from colony.resident.hosting import Hosting
from colony.resident.resident import Resident
from colony.resident.thinking import Thinking
from colony.servers.login import Login
from node_bridge.bot.body import Body
from primitives.base.outcome import Effect, Outcome, call
from primitives.toolset import Toolset
from recipes import load_book


def scene(*fills, ada="", more=""):
    blocks = "".join(f'[[blocks]]\nat = {at}\nto = {to}\nblock = "{block}"\n' for block, at, to in fills)
    people = f'[[residents]]\nname = "Ada"\nat = [0, 64, 0]\n{ada}\n[[residents]]\nname = "Sam"\nat = [1, 64, 1]\n'
    return blocks + people + more


def tree(x, z, kind="oak"):
    return (f"{kind}_leaves", [x - 1, 67, z - 1], [x + 1, 68, z + 1]), (f"{kind}_log", [x, 64, z], [x, 67, z])


def careful(residents, **changes):
    ada = residents["Ada"]
    return Resident(ada.body, replace(ada.state, careful=True, **changes))


def obey(stepped, toml, *orders, url=None):
    """What Ada said, what the ledger holds, and what Sam ends up with."""
    said, events = [], []

    async def script(residents, stage):
        service = Service(load_book(), "Sam", "Ada", said.append)
        (ledger := Ledger()).readers.append(events.append)
        ada = careful(residents, ledger=ledger, thinking=Thinking(fallback=service.commands))
        ada.state.sites.invited = True  # As a companion's session has it.
        async with Gateway(Limits(), timeout=20, tell=print) as gateway:
            if url:
                tools = offered_to_model(Toolset.built_in())
                service.model = LlmMind(gateway, endpoint_for(None, url, MODEL), tools=tools, brief=BRIEF)
            with ada.present(), ada.body.attended():
                serving = asyncio.create_task(service.serve(ada))
                await residents["Sam"].body.wait(100)
                for order in orders:
                    service.order(order)
                service.leave_when_done()
                await serving
        return dict((await residents["Sam"].body.look()).inventory)

    inventory = stepped.stage(toml, script)
    assert not [event for event in events if event.kind == "action" and event.contradictions]
    return [line.removeprefix("<Ada> ") for line in said], events, inventory


def test_it_hands_over_what_is_precious_only_by_its_name(stepped):
    named = '{ item = "iron_sword", name = "Sting" }, { item = "stone_axe", name = "Biter" }'
    ada = f"inventory = {{ iron_sword = 1 }}\nstacks = [{named}]"
    orders = "give me your swords", "give me your axes", "hold Biter", "give me Sting"
    said, _, sam = obey(stepped, scene(ada=ada), *orders)
    assert said[:3] == ["Gave you 1 iron_sword.", "I have no plain axe.", "Holding stone_axe."]
    assert sam == {"iron_sword": 2}


def broken(events):
    return [event.at for event in events if event.kind == "block" and event.change == "broke"]


def test_it_fells_the_far_tree_and_spares_the_cabin_the_post_and_the_garden_tree(stepped):
    cabin = ("oak_log", [3, 64, -3], [3, 66, 3]), ("oak_leaves", [3, 67, 0], [3, 67, 0])
    garden = *tree(-6, 0), ("oak_planks", [-8, 64, 0], [-8, 65, 1])
    post = ("oak_log", [0, 64, -3], [0, 66, -3])
    said, events, sam = obey(stepped, scene(*cabin, *garden, post, *tree(0, 16)), "get me 3 wood")
    assert (said, sam) == (["Gave you 3 oak_log."], {"oak_log": 3})
    assert {(x, z) for x, _, z in broken(events)} == {(0, 16)}


def test_it_digs_no_built_block_even_when_told_and_no_way_out_of_a_house(stepped):
    hut = ("dirt", [-2, 64, -2], [2, 66, 2]), ("air", [-1, 64, -1], [1, 65, 1]), ("glass", [2, 65, 0], [2, 65, 0])

    async def script(residents, stage):
        with (guest := careful(residents)).present():
            window = (await guest.act(call("dig", x=2, y=65, z=0), "test")).outcome
            assert (window.status, "somebody's work" in window.message) == ("refused", True)
            way_out = (await guest.act(call("go_to", x=12, z=0), "test")).outcome
            assert (way_out.code, [e for e in way_out.effects if e.kind == "broke"]) == ("unreachable", [])
            assert (await guest.act(call("dig", x=-2, y=65, z=0), "test")).outcome.status == "done"
        assert (await residents["Sam"].act(call("go_to", x=12, z=0), "test")).outcome.status == "done"

    stepped.stage(scene(*hut), script)


def test_it_works_up_to_a_stone_pickaxe_from_the_wood_that_grows_here(stepped):
    said, _, sam = obey(stepped, scene(*tree(8, 0, "birch"), *tree(8, 6, "birch")), "make me a stone pickaxe")
    assert (said, sam) == (["Gave you 1 stone_pickaxe."], {"stone_pickaxe": 1})


def test_it_brings_what_it_found_and_says_what_it_did_not(stepped):
    (report, nothing), _, sam = obey(stepped, scene(*tree(8, 0)), "get me 6 wood", "give me a diamond")
    assert sam == {"oak_log": 4}
    assert report.startswith("Gave you 4 oak_log. I could not get 6 ")
    assert nothing == "I have no diamond."


def test_it_leaves_what_is_stored_while_it_can_get_more_and_says_what_it_took(stepped):
    stage = scene(("chest", [2, 64, -2], [2, 64, -2]), *tree(5, 3), ada="inventory = { oak_log = 2, bowl = 1 }")
    said, _, _ = obey(stepped, stage, "store 2 oak_log", "store 1 bowl", "chop 1 wood", "get a bowl")
    assert said[2:] == ["Got 4 oak_log.", "Got 1 bowl. I took 1 bowl from storage."]


def test_it_comes_back_to_its_owner_with_empty_hands_too(stepped):
    (said,), events, _ = obey(stepped, scene(), "get me sand")
    assert said.startswith("I could not get 1 sand.")
    assert [event.outcome.message for event in events if event.kind == "action"][-2] == "You are at 0,64,0."


def test_it_fetches_a_furnace_and_fuel_to_cook_what_it_carries(stepped):
    ada = "inventory = { beef = 1, cobblestone = 8 }"
    (said,), _, _ = obey(stepped, scene(*tree(6, 0), ada=ada), "cook beef")
    assert said.startswith("Cooked 1 cooked_beef.")


def test_it_says_how_far_an_order_has_got_and_then_goes_on_with_it(stepped):
    said = []

    async def script(residents, stage):
        service = Service(load_book(), "Sam", "Ada", said.append)
        with (ada := careful(residents)).present(), ada.body.attended():
            service.order("make 4 planks")
            serving = asyncio.create_task(service.serve(ada))
            await residents["Sam"].body.wait(40)
            service.order("status")
            service.leave_when_done()
            await serving

    stepped.stage(scene(*tree(6, 0), *tree(-9, 0)), script)
    assert "So far: 0 of 4 planks held, going to collect 1 oak_log" in said[0]
    assert said[1:] == ["<Ada> Made 4 oak_planks."]


@pytest.mark.parametrize(
    ("order", "ticks", "left"),
    [("drop 5 dirt", 6, {"dirt": 4}), ("give me 5 dirt", 25, {"dirt": 4}), ("cook 3 beef", 260, {"cooked_beef": 3})],
)
def test_work_that_was_cut_short_is_done_once(stepped, order, ticks, left):
    said = []

    async def script(residents, stage):
        service = Service(load_book(), "Sam", "Ada", said.append)
        with (ada := careful(residents)).present(), ada.body.attended():
            ada.state.sites.invited = True
            service.order(order)
            serving = asyncio.create_task(service.serve(ada))
            await residents["Sam"].body.wait(ticks)
            service.order("status")
            ada.halt()
            service.leave_when_done()
            await serving
            return (await ada.body.look()).inventory

    stage = scene(("furnace", [-2, 64, 0], [-2, 64, 0]), ada="inventory = { dirt = 9, beef = 5, coal = 2 }")
    inventory = stepped.stage(stage, script)
    assert "I am working on" in said[0]
    assert {item: inventory.get(item) for item in left} == left


def test_gear_is_of_diamonds_only_if_the_order_says_so(stepped):
    stage = scene(
        ("crafting_table", [-2, 64, 0], [-2, 64, 0]), ada="inventory = { diamond = 9, cobblestone = 6, stick = 5 }"
    )
    _, _, sam = obey(stepped, stage, "make me a pickaxe", "i need an axe", "make me a diamond sword")
    assert sam == {"stone_pickaxe": 1, "stone_axe": 1, "diamond_sword": 1}


def test_all_these_and_everything_reach_no_further_than_was_meant(stepped):
    pigs = "".join(f'[[entities]]\nkind = "pig"\nat = [{x}, 64, -3]\nstill = true\n' for x in (2, 4))
    pet = '[[entities]]\nkind = "pig"\nat = [-3, 64, -3]\nstill = true\nname = "Rex"\n'
    ada = 'inventory = { iron_axe = 1 }\nstacks = [{ item = "book", name = "Mine" }]'
    stage = scene(*tree(5, 3), *tree(5, 7), *tree(-22, 0), ada=ada, more=pigs + pet)
    said, events, sam = obey(stepped, stage, "kill all the pigs", "chop these trees", "give me everything")
    assert said[0].startswith("Killed 2 pig.")
    assert {(x, z) for x, _, z in broken(events)} == {(5, 3), (5, 7)}
    assert (sam["oak_log"], sam["iron_axe"], "book" in sam) == (8, 1, False)
    assert "I keep what is precious" in said[2]


def test_it_takes_a_long_order_with_a_line_answers_meanwhile_and_drops_it_when_told_not_to(stepped):
    said = []

    async def script(residents, stage):
        service, sam = Service(load_book(), "Sam", "Ada", said.append), residents["Sam"].body
        with (ada := careful(residents)).present(), ada.body.attended():
            service.order("get 8 wood", live=True)
            serving = asyncio.create_task(service.serve(ada))
            for line in ("what time is it", "what do u see", "what are you doing?", "don't get wood"):
                await sam.wait(40)
                service.order(line)
                lines = len(said)
                while len(said) == lines:
                    await sam.wait(2)
            service.leave_when_done()
            await serving

    stepped.stage(scene(*tree(9, 0), *tree(-29, 0)), script)
    taken, time, sight, doing, dropped = (line.removeprefix("<Ada> ") for line in said)
    assert taken == "On it: get 8 wood"
    assert time.startswith("It is 7:")
    assert "oak_log" in sight
    assert doing.startswith('I am working on "get 8 wood".')
    assert dropped.endswith('I have dropped "get 8 wood".')


def test_it_eats_when_hungry(stepped):
    _, events, _ = obey(stepped, scene(ada="food = 10\ninventory = { bread = 1 }"))
    assert [event.item for event in events if event.kind == "ate"] == ["bread"]


def sources(events):
    return [(event.call.tool, event.source) for event in events if event.kind == "decision"]


def test_a_model_carries_out_free_words_and_is_not_asked_otherwise(stepped, model):
    model.calls = [call("collect", item="wood", count=2), call("give", to="Sam", item="wood", count=2)]
    model.calls.append(call("say", text="Two logs for your fire."))
    said, events, sam = obey(stepped, scene(*tree(6, 0)), "my fire is going out", "stay", url=model.url)
    assert (said, sam) == (
        ["Two logs for your fire. [Gave 2 oak_log; got 4 oak_log.]", "Staying here."],
        {"oak_log": 2},
    )
    assert sources(events) == [("collect", "llm"), ("give", "llm"), ("say", "llm"), ("say", "scripted")]
    assert len(model.requests) == 3
    assert "my fire is going out" in model.raw[0].decode()


@pytest.mark.parametrize(
    ("then", "why"), [([], "provider_error"), ([call("say", text="Here is your wood!")], "order_not_met")]
)
def test_plain_commands_finish_what_a_failing_or_boasting_model_began(stepped, model, then, why):
    model.calls = [call("collect", item="wood", count=2), *then]
    said, events, sam = obey(stepped, scene(*tree(6, 0)), "get me 2 wood", url=model.url)
    assert (said, sam, len(broken(events))) == (["Gave you 2 oak_log."], {"oak_log": 2}, 4)
    assert sources(events)[:2] == [("collect", "llm"), ("give", f"scripted(fallback: {why})")]


def test_a_failure_takes_the_place_of_a_models_last_word(stepped, model):
    model.calls = [call("craft", item="bread"), call("say", text="Lunch is ready.")]
    (said,), _, _ = obey(stepped, scene(), "sort out lunch", url=model.url)
    assert said.startswith("Not done. For bread I need 3 more wheat.")


@pytest.mark.parametrize("hardcore", [True, False])
def test_it_respawns_only_where_the_world_allows(stepped, monkeypatch, hardcore):
    """The embedded world is always hardcore, but answers a respawn as any server does."""
    join, told = Body.join, []

    async def join_gently(*arguments):
        body = await join(*arguments)
        assert body.hardcore
        body.hardcore = hardcore
        return body

    async def script(residents, stage):
        monkeypatch.setattr(Body, "join", join_gently)
        world, sam = residents["Sam"].state.world, residents["Sam"].body
        service, state = Service(load_book(), "Sam", "Cy", told.append), ColonyState(load_book(), Ledger(), world)
        cy = Bot(Hosting(stepped.layout, Login(world.address, world.settings.version), state), "Cy")
        await cy.join()
        playing = asyncio.create_task(accompany(cy, service, told.append))
        while not told:
            await sam.wait(10)
        await stage._rcon.run("kill Cy")
        await sam.wait(100)
        service.leave()
        why = await playing
        await cy.leave()
        return why

    assert stepped.stage(scene(), script) == ("all_dead" if hardcore else "interrupted")
    assert ("no coming back" if hardcore else "I am back") in told[-1]


def test_an_interrupted_purchase_goes_on_with_what_is_left():
    wish = call("trade", item="bread", count=18)
    effects = (Effect(kind="gained", what="bread", count=12), Effect(kind="lost", what="emerald", count=2))
    cut_short = Outcome(
        status="interrupted",
        code="threatened",
        fault="world",
        message="",
        next_step=None,
        effects=effects,
        log=(),
        ticks=9,
    )
    errand = Errand(
        "buy 18 bread",
        wish,
        "Sam",
        steps=[Acted(tick=1, actor="Ada", call=wish, outcome=cut_short, contradictions=None)],
    )
    decision = asyncio.run(OrderMind(load_book(), lambda: errand).decide(None))
    assert (decision.tool, decision.args) == ("trade", {"item": "bread", "count": 6})


def gained(item, count, picked_up=False):
    return Effect(kind="gained", what=item, count=count, picked_up=picked_up)


@pytest.mark.parametrize(
    ("wish", "effects", "left"),
    [
        (call("fish", count=3), [gained("cod", 1, True), gained("salmon", 1, True), gained("bowl", 1, True)], 1),
        (call("fish"), [gained("cod", 1, True)], None),
        (call("lead", animal="cow", to="pen", count=3), [Effect(kind="penned", what="cow", count=2)], 1),
        (call("smelt", item="beef", count=5), [gained("cooked_beef", 2), gained("oak_planks", 3)], 3),
        (call("smelt", item="beef", count=5), [Effect(kind="lost", what="beef", count=5)], 5),
        (call("craft", item="stick", count=8), [gained("stick", 4), gained("stick", 2, True)], 4),
        (call("drop", item="dirt", count=5), [Effect(kind="dropped", what="dirt", count=5)], None),
        (call("drop", item="dirt", count=5), [Effect(kind="dropped", what="gravel", count=5)], 5),
        (call("obtain", item="stick", count=8), [gained("stick", 4)], 8),
    ],
)
def test_what_is_left_of_a_call_follows_from_its_tools_evidence(wish, effects, left):
    cut_short = Outcome.model_construct(effects=effects)
    rest = remainder(load_book(), Toolset.built_in().called(wish.tool), wish, [cut_short]).call
    assert (rest and rest.args["count"]) == left
