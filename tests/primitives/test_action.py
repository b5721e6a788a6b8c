import gc
import weakref

from node_bridge.bot.events import Pickup
from primitives.base.outcome import call

PAIR = '[[residents]]\nname = "Ada"\nat = [0, 64, 0]\n[[residents]]\nname = "Bo"\nat = [8, 64, 0]\n'


def test_an_action_keeps_another_players_pickup_only_once_it_watches_the_drop(stepped):
    async def script(residents, stage):
        ada, news = residents["Ada"], []
        for item in ("apple", "stick"):
            await stage.command(f'summon item 8.5 66 0.5 {{Item:{{id:"minecraft:{item}",count:1}}}}')
        with ada.body.listening(news.append):
            await ada.act(call("wait", seconds=10), "test")
        return ada._runner.latest, [event for event in news if isinstance(event, Pickup)]

    act, (first, _) = stepped.stage(PAIR, script)
    assert first.by == "Bo" and act.events == []
    act.watch(first.entity)
    act.claim(first.entity)
    assert act.heard(Pickup) == [first]


def test_a_finished_action_is_freed_when_the_next_has_run(stepped):
    async def script(residents, _):
        ada = residents["Ada"]
        await ada.act(call("go_to", x=3, z=3), "test")
        walk = weakref.ref(ada._runner.latest)
        await ada.act(call("wait", seconds=1), "test")
        return walk()

    assert stepped.stage(PAIR, script) is None


def test_the_memory_of_a_failure_does_not_keep_its_action(stepped):
    async def script(residents, _):
        ada, outcomes, actions = residents["Ada"], [], []
        for wish in [call("craft", item="bed"), *[call("collect", item="oak_log")] * 3, call("wait", seconds=1)]:
            outcomes.append((await ada.act(wish, "test")).outcome.code)
            actions.append(weakref.ref(ada._runner.latest))
        gc.collect()
        return outcomes, [action() for action in actions[:-1]]

    outcomes, kept = stepped.stage(PAIR, script)
    assert outcomes[-2] == "repeated_failure" and kept == [None] * 4


def test_a_refusal_is_no_repeat_once_the_inventory_has_changed(stepped):
    async def script(residents, stage):
        ada, codes = residents["Ada"], []
        for gift in (None, "stick", "wooden_pickaxe", None, None):
            if gift:
                await stage.command(f"give Ada {gift}")
                await ada.act(call("wait", seconds=1), "test")
            codes.append((await ada.act(call("craft", item="stone_pickaxe"), "test")).outcome.code)
        return codes

    assert stepped.stage(PAIR, script) == [*["missing_items"] * 4, "repeated_failure"]
