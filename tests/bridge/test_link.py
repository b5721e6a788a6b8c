import asyncio
import contextlib
import math
import time

import psutil
import pytest

from node_bridge.bot.goals import Near
from node_bridge.errors import ShardLost
from primitives.base.outcome import call

ADA = '[[residents]]\nname = "Ada"\nat = [0, 64, 0]\n'
BO = '[[residents]]\nname = "Bo"\nat = [0, 64, 3]\n'


def test_a_walk_is_cancelled_within_two_ticks(either_clock):
    async def script(residents, _):
        ada, bo = residents["Ada"].body, residents["Bo"].body
        far = Near(cell=(40, 64, 0), within=1, height=None)
        walking = asyncio.create_task(ada.travel(far, 600, diggable={}, sprint=False))
        with bo.attended():
            await bo.wait(20)
            before = await ada.look()
            walking.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await walking
            await bo.wait(20)
        return before.position, (await ada.look()).position

    cancelled_at, rested_at = either_clock.stage(ADA + BO, script)
    assert cancelled_at[0] > 3
    # A walker covers 0.216 a tick, and slides 0.26 on letting go.
    assert math.dist(cancelled_at, rested_at) < 2 * 0.216 + 0.27


def test_the_stepped_clock_waits_for_whoever_owes_a_step(stepped):
    async def script(residents, _):
        ada, bo = residents["Ada"].body, residents["Bo"].body
        start = (await ada.look()).tick
        with ada.attended():
            waiting = asyncio.create_task(bo.wait(40))
            await asyncio.sleep(0.5)
            held = (await ada.look()).tick
        await waiting
        return held - start, bo.senses.tick - start

    assert stepped.stage(ADA + BO, script) == (0, 40)


def test_a_killed_shard_fails_its_pending_calls_at_once(real_time):
    async def script(residents, _):
        waiting = asyncio.create_task(residents["Ada"].act(call("wait", seconds=60), "test"))
        await asyncio.sleep(0.3)
        began = time.monotonic()
        psutil.Process(real_time.layout.shards["bots-1"].pid).kill()
        outcome, took = (await waiting).outcome, time.monotonic() - began
        with pytest.raises(ShardLost, match="SIGKILL"):
            await residents["Ada"].body.look()
        return outcome, took

    outcome, took = real_time.stage(ADA, script)
    assert (outcome.status, outcome.code, outcome.fault) == ("failed", "bridge_lost", "engine")
    assert took < 2


def test_thousands_of_overlapping_calls_each_get_their_own_answer(stepped):
    async def script(residents, _):
        async def ask(x):
            return [(await residents["Ada"].body.region((x, 63, z), 0, 0)).low for z in range(40)]

        return await asyncio.gather(*map(ask, range(50)))

    assert stepped.stage(ADA, script) == [[(x, 63, z) for z in range(40)] for x in range(50)]


def test_the_view_gives_sheep_with_their_colours(stepped):
    flock = "".join(
        f'[[entities]]\nkind = "sheep"\nat = [{x}, 64, 0]\nstill = true\n{trait}\n'
        for x, trait in ((3, 'colour = "black"'), (5, ""), (7, ""), (9, "sheared = true"))
    )
    view = stepped.stage(ADA + flock, lambda residents, _: residents["Ada"].view())
    assert "1 black sheep (3 m), 2 white sheep (5 m), 1 sheared white sheep (9 m)" in view.text()


def test_the_link_outlasts_a_thread_that_is_slow_to_take_its_answer(stepped, monkeypatch):
    pauses = iter([5.2])

    async def script(residents, _):
        loop = asyncio.get_running_loop()
        hand_over = loop.call_soon_threadsafe
        monkeypatch.setattr(loop, "call_soon_threadsafe", lambda *what: (time.sleep(next(pauses, 0)), hand_over(*what)))
        return (await residents["Ada"].act(call("wait", seconds=1), "test")).outcome.status

    assert stepped.stage(ADA, script) == "done"
    assert not list(pauses)


def test_a_search_spares_just_the_boxes_that_it_is_given_each_time(stepped):
    cells = [(x, 64, 2) for x in (1, 3, 5)]
    blocks = "".join(f'[[blocks]]\nat = {list(cell)}\nblock = "clay"\n' for cell in cells)
    turns = [cells[:1], cells[:2], cells[1:], [], cells[2:]]

    async def script(residents, _):
        find = residents["Ada"].body.find
        return [[f.cell for f in await find(["clay"], 8, spared=[(c, c) for c in spared])] for spared in turns]

    assert stepped.stage(ADA + blocks, script) == [[cell for cell in cells if cell not in spared] for spared in turns]


def test_a_listener_that_raises_costs_nobody_their_reply(stepped):
    reported = []

    def faulty(_):
        raise ZeroDivisionError

    async def script(residents, _):
        asyncio.get_running_loop().set_exception_handler(lambda _, context: reported.append(context["exception"]))
        ada = residents["Ada"].body
        with ada.listening(faulty):
            # A pulse comes every 100 ticks, and rides with the next reply.
            for _ in range(110):
                await asyncio.wait_for(ada.wait(1), 15)

    stepped.stage(ADA, script)
    assert {type(error) for error in reported} == {ZeroDivisionError}
