"""The job board among real residents: what they see, and what the ledger keeps. The tools' own cases are scenes."""

import asyncio

from colony.analysis.accounts.books import AccountsFold
from primitives.base.outcome import call

SCENE = """
residents = [
  { name = "Ada", at = [0, 64, 0], inventory = { bread = 3 } },
  { name = "Bo", at = [6, 64, 0], inventory = { coal = 2 } },
  { name = "Cy", at = [0, 64, 9], inventory = { stick = 1 } },
]
blocks = [{ at = [10, 64, 0], block = "birch_log" }, { at = [12, 64, 0], block = "furnace" }]
"""


async def doing(resident, tool, **args):
    return await resident.act(call(tool, **args), "test")


def hired(stepped, script, item="torch", scene=SCENE):
    """Ada has pledged 2 bread for 4 of an item, and Bo has accepted."""

    async def play(residents, stage):
        ada, bo, cy = residents.values()
        ada.state.ledger.readers.append((events := []).append)
        await doing(ada, "request", item=item, count=4)
        await doing(ada, "pledge", job=1, item="bread", count=2)
        await doing(bo, "accept", job=1)
        return await script(ada, bo, cy, stage), events

    return stepped.stage(scene, play)


def test_the_views_steps_alone_carry_a_job_to_its_payment(stepped):
    async def script(ada, bo, cy, stage):
        assert "Job 1: you want 4 torch for 2 bread. Bo is on it." in (await ada.view()).text()
        steps = []
        while jobs := (await bo.view()).jobs:
            steps.append(str(jobs[0].step))
            assert (await bo.act(jobs[0].step, "test")).outcome.status == "done"
        await cy.body.wait(100)
        assert "Ada owes Bo 2 bread (job 1, for 5 s)" in (await cy.view()).text()
        view = await ada.view()
        assert (view.inventory["bread"], view.held_back) == (1, {"bread": 2})
        await ada.act(view.debts[0].step, "test")
        assert (await ada.view()).debts == ()
        return steps

    steps, events = hired(stepped, script)
    assert steps == [
        "collect(item='birch_log', count=1)",
        "craft(item='torch', count=4)",
        "give(to='Ada', item='torch', count=4)",
    ]
    by_seq = {event.seq: event for event in events}
    causes = [(event.change, by_seq[event.cause]) for event in events if event.kind in ("job", "pledge")]
    assert [(change, cause.kind, getattr(cause, "item", None)) for change, cause in causes] == [
        *((change, "decision", None) for change in ("requested", "pledged", "accepted")),
        *((change, "transfer", "torch") for change in ("supplied", "delivered", "owed")),
        ("paid", "transfer", "bread"),
    ]


def test_a_request_cannot_be_cancelled_between_the_goods_and_their_booking(stepped):
    async def script(ada, bo, *_):
        async def cheat():
            with ada.body.attended():
                await ada.body.wait(200, "pickup")
                return await doing(ada, "cancel", job=1)

        return await asyncio.gather(cheat(), doing(bo, "give", to="Ada", item="coal", count=4))

    (cancelled, given), _ = hired(stepped, script, "coal", SCENE.replace("coal = 2", "coal = 4"))
    assert (cancelled.outcome.status, "Ada owes you 2 bread" in given.outcome.message) == ("refused", True)


def test_the_job_of_a_worker_who_stays_away_is_open_again(stepped, monkeypatch):
    monkeypatch.setattr("colony.resident.recording.board.ABSENCE_TICKS", 200)

    async def script(ada, bo, cy, stage):
        await stage._rcon.run("kick Bo")
        await cy.body.wait(100)
        early = (await cy.view()).jobs[0]
        await cy.body.wait(300)
        return early, (await cy.view()).jobs[0]

    (early, late), events = hired(stepped, script)
    assert (early.worker, early.blocker) == ("Bo", "Bo is away")
    assert (late.worker, late.step.tool) == (None, "collect")
    assert [(e.actor, e.why) for e in events if e.kind == "job" and e.change == "abandoned"] == [("Bo", "absent")]


def test_a_dead_cooks_furnace_and_job_show_as_free(stepped):
    async def script(ada, bo, cy, stage):
        await doing(bo, "smelt", item="raw_iron")
        return await cy.view()

    dying = SCENE.replace("{ coal = 2 }", "{ coal = 1, raw_iron = 4 }, food = 0, health = 1")
    view, events = hired(stepped, script, "iron_ingot", "reflexes = false" + dying)
    assert "Bo's 4 iron_ingot (15 m; smelt(item='iron_ingot', count=4) takes it over)" in view.text()
    assert view.jobs[0].step == call("smelt", item="iron_ingot", count=4)
    death = next(event for event in events if event.kind == "death")
    assert [e.cause for e in events if e.kind == "job" and e.change == "abandoned"] == [death.seq]


def test_goods_that_are_handed_over_are_booked_as_given_and_attempted(stepped):
    async def script(ada, bo, cy, stage):
        await doing(bo, "collect", item="birch_log", count=1)
        await doing(bo, "hand_over", job=1, to="Cy")

    _, events = hired(stepped, script)
    moves = [(e.actor, e.reason, e.other) for e in events if e.kind == "items"]
    assert moves[-2:] == [("Bo", "given", "Cy"), ("Cy", "received", "Bo")]
    books = AccountsFold()
    for event in events:
        books.add(event)
    pair = next(pair for pair in books.result().help.pairs if pair.receiver == "Cy")
    assert (pair.helper, pair.attempted.count, pair.delivered.count) == ("Bo", 1, 1)


def test_a_delivery_that_is_stopped_in_mid_air_is_still_booked(stepped):
    async def script(ada, bo, *_):
        loop = asyncio.get_running_loop()
        bo.on_step = lambda line: line.text.startswith("threw") and loop.call_soon(bo.halt)
        return await doing(bo, "give", to="Ada", item="coal", count=4)

    given, _ = hired(stepped, script, "coal", SCENE.replace("coal = 2", "coal = 4"))
    assert "Job 1 is delivered" in given.outcome.message
