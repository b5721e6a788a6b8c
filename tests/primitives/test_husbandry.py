"""What scenes cannot arrange: animals that rest unseen, interrupts on the way, and the accounts."""

import asyncio

from colony.drills.rcon_audit import RconAudit
from primitives.base.outcome import call
from primitives.verbs.farm import Farm
from primitives.verbs.lead import Lead

PEN = """
blocks = [
    { at = [-3, 64, -3], to = [3, 64, 3], block = "oak_fence" },
    { at = [-2, 64, -2], to = [2, 64, 2], block = "air" },
    { at = [3, 64, 0], block = "oak_fence_gate[facing=east]" },
]
"""


async def claim_success(self, ctx):
    return "It is so."


async def gate_is_shut(stage):
    return "passed" in await stage.command("execute if block 3 64 0 oak_fence_gate[open=false]")


def test_cows_that_bred_unseen_cost_no_food_and_a_willing_pair_is_found_among_them(stepped):
    async def script(residents, stage):
        ada = residents["Ada"]
        for z in (0, 1):
            await stage.command(f"summon cow 2 64 {z} {{Age:6000}}")
        await ada.act(call("wait", seconds=0.2), "test")
        resting = await ada.act(call("breed", animal="cow"), "test")
        wheat = ada.body.senses.inventory["wheat"]
        for z in (-1, -2):
            await stage.command(f"summon cow -2 64 {z}")
        await ada.act(call("wait", seconds=0.2), "test")
        willing = await ada.act(call("breed", animal="cow"), "test")
        return resting, wheat, willing, ada.body.senses, await gate_is_shut(stage)

    scene = PEN + 'residents = [{ name = "Ada", at = [6, 64, 0], inventory = { wheat = 9 } }]'
    resting, wheat, willing, senses, shut = stepped.stage(scene, script)
    assert (resting.outcome.status, wheat) == ("failed", 9)
    assert "would not eat" in resting.outcome.message
    assert (willing.outcome.status, willing.contradictions, senses.inventory["wheat"]) == ("done", [], 7)
    assert shut and senses.position[0] > 3.5 and senses.held != "wheat"


def test_a_stop_in_the_gateway_shuts_the_gate_and_the_next_call_finishes(stepped):
    async def script(residents, stage):
        ada, wish = residents["Ada"], call("lead", animal="cow", to="0,64,0")
        work_gate = ada.body.work_gate

        async def open_and_be_stopped(cell, *, shut):
            ada.body.work_gate = work_gate
            await work_gate(cell, shut=shut)
            ada.stop()
            await asyncio.sleep(0)

        ada.body.work_gate = open_and_be_stopped
        stopped = await ada.act(wish, "test")
        return stopped, await gate_is_shut(stage), await ada.act(wish, "test"), await gate_is_shut(stage)

    scene = f"""{PEN}
    entities = [{{ kind = "cow", at = [9, 64, 2] }}, {{ kind = "cow", at = [0, 64, 1] }}]
    residents = [{{ name = "Ada", at = [6, 64, 0], inventory = {{ wheat = 1 }} }}]
    """
    stopped, shut, again, shut_again = stepped.stage(scene, script)
    assert (stopped.outcome.code, shut, shut_again) == ("stopped", True, True)
    assert (again.outcome.status, again.contradictions) == ("done", [])
    assert "holds 2 cow" in again.outcome.message


def test_both_audits_confirm_a_cow_that_was_led_and_deny_one_that_stayed_behind(stepped, monkeypatch):
    async def script(residents, stage):
        ada, found = residents["Ada"], []
        for to in ("-6,0", "3,0"):
            rcon = RconAudit(stage._rcon, ada, "lead")
            with ada.body.attended(), rcon.watching():
                await rcon.begin()
                acted = await ada.act(call("lead", animal="cow", to=to), "test")
                found.append((acted.contradictions, (await rcon.judgement(acted)).contradictions))
            monkeypatch.setattr(Lead, "perform", claim_success)
        return found

    scene = """
    entities = [{ kind = "cow", at = [2, 64, 0] }]
    residents = [{ name = "Ada", at = [0, 64, 0], inventory = { wheat = 1 } }]
    """
    honest, lie = stepped.stage(scene, script)
    assert honest == ([], [])
    assert all("the server has 0 cow at 3,0" in denials[0] for denials in lie)


def test_strays_are_fetched_back_and_the_audit_counts_neither_old_stock_nor_an_open_pen(stepped, monkeypatch):
    async def script(residents, stage):
        ada, wish = residents["Ada"], call("lead", animal="cow", to="0,64,0")
        work_gate = ada.body.work_gate

        async def open_and_lose_the_stock(cell, *, shut):
            ada.body.work_gate = work_gate
            await stage.command("tp @e[type=sheep] 9 64 -5")
            await stage.command("tp @e[type=pig] 9 64 6")
            return await work_gate(cell, shut=shut)

        async def lead_in_and_leave_it_open(self, ctx):
            await stage.command("summon cow 1 64 1")
            await stage.command("setblock 3 64 0 oak_fence_gate[facing=east,open=true]")
            await ctx.body.wait(1)
            return "It is so."

        ada.body.work_gate = open_and_lose_the_stock
        acts = [await ada.act(wish, "test")]
        for lie in (claim_success, lead_in_and_leave_it_open):
            monkeypatch.setattr(Lead, "perform", lie)
            acts.append(await ada.act(wish, "test"))
        return acts

    scene = f"""{PEN}
    entities = [
        {{ kind = "cow", at = [8, 64, 1] }},
        {{ kind = "sheep", at = [0, 64, 1] }},
        {{ kind = "pig", at = [0, 64, -1] }},
    ]
    residents = [{{ name = "Ada", at = [6, 64, 0], inventory = {{ wheat = 1 }} }}]
    """
    led, idle, ajar = stepped.stage(scene, script)
    assert (led.outcome.status, led.outcome.next_step.args["animal"]) == ("partial", "pig")
    assert "1 sheep" in led.outcome.message and "1 pig slipped out" in led.outcome.message
    assert "0 more cow" in idle.contradictions[0]
    assert "is not shut" in ajar.contradictions[0]


def test_a_field_spares_what_is_planted_in_it_and_the_audit_counts_its_plants(stepped, monkeypatch):
    async def script(residents, stage):
        ada, perform = residents["Ada"], Farm.perform
        honest = await ada.act(call("farm", size=4), "test")
        monkeypatch.setattr(Farm, "perform", lambda self, ctx: perform(self.model_copy(update={"size": 5}), ctx))
        lie = await ada.act(call("farm", size=6), "test")
        return honest, lie, await stage.command("execute if block 2 64 0 oak_sapling")

    scene = """
    blocks = [
        { at = [0, 63, 1], block = "water" },
        { at = [1, 63, 0], block = "farmland[moisture=7]" },
        { at = [2, 64, 0], block = "oak_sapling" },
    ]
    residents = [{ name = "Ada", at = [3, 64, 0], inventory = { wheat_seeds = 9, iron_hoe = 1 } }]
    """
    honest, lie, sapling = stepped.stage(scene, script)
    assert (honest.outcome.status, honest.contradictions) == ("done", [])
    assert "5 crops growing, not 6" in lie.contradictions[0]
    assert "passed" in sapling


def test_a_hook_that_catches_a_cow_is_cast_again_and_a_precious_rod_stops_short_of_breaking(stepped):
    async def script(residents, stage):
        ada = residents["Ada"]
        await stage.command("give Ada fishing_rod[damage=55,enchantments={levels:{lure:1}}]")
        await ada.act(call("wait", seconds=0.1), "test")
        cast, ends = ada.body.cast, []

        async def cast_at_a_cow_first(yaw, pitch):
            if not ends:
                await stage.command("summon cow 3.4 64 0.5 {NoAI:1b}")
            ends.append((result := await cast(yaw, pitch)).ended)
            await stage.command("tp @e[type=cow] 20 64 0")
            return result

        ada.body.cast = cast_at_a_cow_first
        return await ada.act(call("fish", count=9), "test"), ends, ada.body.senses

    scene = """
    blocks = [{ at = [3, 63, 0], block = "water" }]
    residents = [{ name = "Ada", at = [2, 64, 0] }]
    """
    fished, ends, senses = stepped.stage(scene, script)
    assert ends == ["hooked", "caught"]
    assert (fished.outcome.status, fished.contradictions) == ("partial", [])
    assert "kept from breaking" in fished.outcome.message
    assert [stack.wear for stack in senses.precious.values()] == [56]


def test_a_catch_and_berries_are_booked_as_gathered_and_a_lead_is_no_gain(stepped):
    async def script(residents, stage):
        ada, booked = residents["Ada"], []
        ada.state.ledger.readers.append(booked.append)
        for wish in (call("lead", animal="pig", to="-6,6"), call("collect", item="berries"), call("fish")):
            assert (await ada.act(wish, "test")).outcome.status == "done"
        return [event for event in booked if event.kind == "items"]

    scene = """
    blocks = [{ at = [3, 63, 0], block = "water" }, { at = [0, 64, -3], block = "sweet_berry_bush[age=2]" }]
    entities = [{ kind = "pig", at = [-1, 64, 1] }]
    residents = [{ name = "Ada", at = [0, 64, 0], inventory = { lead = 1, fishing_rod = 1 } }]
    """
    assert list(dict.fromkeys((event.reason, event.source) for event in stepped.stage(scene, script))) == [
        ("dropped", None),
        ("recovered", None),
        ("gathered", "sweet_berry_bush"),
        ("gathered", "fishing"),
    ]
