"""What scenes cannot arrange: animals that rest unseen, interrupts on the way, and the accounts."""

import asyncio

from colony.drills.rcon_audit import RconAudit
from primitives.base.outcome import call
from primitives.verbs.lead import Lead

PEN = """
blocks = [
    { at = [-3, 64, -3], to = [3, 64, 3], block = "oak_fence" },
    { at = [-2, 64, -2], to = [2, 64, 2], block = "air" },
    { at = [3, 64, 0], block = "oak_fence_gate[facing=east]" },
]
"""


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
        for to in ("-6,0", "12,0"):
            rcon = RconAudit(stage._rcon, ada, "lead")
            with ada.body.attended(), rcon.watching():
                await rcon.begin()
                acted = await ada.act(call("lead", animal="cow", to=to), "test")
                found.append((acted.contradictions, (await rcon.judgement(acted)).contradictions))
            monkeypatch.setattr(Lead, "perform", claim_success)
        return found

    async def claim_success(self, ctx):
        return "It is there."

    scene = """
    entities = [{ kind = "cow", at = [2, 64, 0] }]
    residents = [{ name = "Ada", at = [0, 64, 0], inventory = { wheat = 1 } }]
    """
    honest, lie = stepped.stage(scene, script)
    assert honest == ([], [])
    assert all("the server has 0 cow at 12,0" in denials[0] for denials in lie)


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
