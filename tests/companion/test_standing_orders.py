"""Standing orders, on the stepped clock. Ada is the companion, and Sam her owner."""

import asyncio
import contextlib
from dataclasses import replace
from types import SimpleNamespace

import pytest

from colony.frontends.companion.owner import Owner
from colony.frontends.companion.reading.ear import Ear
from colony.frontends.companion.service import Service
from colony.frontends.companion.wishes import Standing
from colony.ledger.file import Ledger
from colony.resident.memory import Memory
from colony.resident.resident import Resident
from primitives.contract.arguments import KnownNames
from primitives.toolset import Toolset
from recipes import load_book

LINES = {
    Standing("begin", ("post",)): "guard this place|stand guard|can u protect the base pls|keep the mobs away"
    "|keep watch here|guard the house while i'm away|patrol this area|defend here all night",
    Standing("begin", ("post",), "home"): "guard home|keep home safe|stand guard at home",
    Standing("begin", ("post",), "3 64 -2"): "guard 3 64 -2",
    Standing("begin", ("field",)): "keep the field|look after my crops|keep farming|be my farmer"
    "|harvest the wheat when it's ripe|keep the farm harvested and replanted|tend the field from now on",
    Standing("begin", ("light",)): "keep this area lit|keep it lit up|keep the lights on|don't let this place get dark",
    Standing("begin", ("things",)): "fetch my things after a death|if i die, get my stuff|grab my gear when i die",
    Standing("fetch", ("things",)): "get my stuff|i died, go get my items|bring my things back|give me my stuff back",
    Standing("fetch", ("things",), "3 64 -2"): "get my stuff at 3 64 -2",
    Standing("end", ("post", "escort")): "stop guarding|you can stop guarding now",
    Standing("end", ("field",)): "stop farming|don't keep the field anymore",
    Standing("end", ("light",)): "stop keeping this area lit|stop lighting",
    Standing("end", ("things",)): "don't get my stuff when i die",
    Standing("end"): "stand down|cancel all standing orders",
    Standing("list"): "what are your orders?|list your duties",
    Standing("resume"): "carry on|back to work",
    "guard": "guard me|be my bodyguard|keep the mobs off me",
}
NONE = "keep the wheat|did you guard home?|guard home?|guard the moon|get my stuff from the chest|light up this area"


@pytest.mark.parametrize(("wish", "lines"), [*LINES.items(), (None, NONE)])
def test_the_ways_to_say_it(wish, lines):
    ear = Ear(Toolset.built_in(), load_book(), "Ada", Owner("Sam", print))
    known = KnownNames("Ada", load_book(), SimpleNamespace(tick=0, precious={}, players=("Sam",)), ["home"], [])
    for line in lines.split("|"):
        heard = [each for _, each in ear.hear(line, known if wish and "home" in line else None)]
        assert heard == [wish] if wish else not any(isinstance(each, Standing) for each in heard), line


class Keeping:
    def __init__(self, residents, stage):
        self.sam, self.command, self._ada = residents["Sam"], stage.command, residents["Ada"]
        self.memory, self.said, self.events = Memory(), [], []

    @contextlib.asynccontextmanager
    async def started(self):
        """With only what its memory's file would hold."""
        self.memory = Memory.model_validate_json(self.memory.model_dump_json())
        self.service = Service(load_book(), "Sam", "Ada", self._tell)
        (ledger := Ledger()).readers.append(self.events.append)
        self.ada = Resident(self._ada.body, replace(self._ada.state, careful=True, ledger=ledger), self.memory)
        self.ada.state.sites.invited = True
        with self.ada.present(), self.ada.body.attended():
            serving = asyncio.create_task(self.service.serve(self.ada))
            try:
                await self.sam.body.wait(5)
                yield
            finally:
                self.service.leave()
                await serving
        assert not [event for event in self.events if event.kind == "action" and event.contradictions]

    def _tell(self, line):
        self.said.append(line.removeprefix("<Ada> "))

    def calls(self, tool):
        return [event.outcome for event in self.events if event.kind == "action" and event.call.tool == tool]

    async def until(self, holds, ticks=1200):
        for _ in range(ticks // 10):
            if holds():
                return
            await self.sam.body.wait(10)
        deeds = [(str(each.call), each.outcome.message) for each in self.events if each.kind == "action"]
        raise AssertionError("\n".join(map(str, [*self.said, *deeds[-12:]])))

    async def hears(self, words, since=0):
        await self.until(lambda: any(words in line for line in self.said[since:]))

    async def order(self, line, answer):
        since = len(self.said)
        self.service.order(line)
        await self.hears(answer, since)


def play(stepped, toml, script):
    stepped.stage(toml, lambda residents, stage: script(Keeping(residents, stage)))


@pytest.mark.slow
def test_a_guard_fights_warns_returns_and_remembers_its_post(stepped):
    async def script(game):
        def at_post():
            return game.ada.body.senses.distance((2.5, 64, 0.5)) <= 4

        async with game.started():
            await game.order("guard this place", "I will guard 2,64,0.")
            await game.command("summon husk 16 64 0 {NoAI:1b}")
            await game.until(lambda: game.calls("attack") and at_post())
            await game.command("summon creeper 2 64 14 {NoAI:1b}")
            await game.hears("Look out: 1 creeper near 2,64,14")
            await game.order("go to -12 64 0", "-12,64,0")
            await game.until(at_post)
            await game.order("stop", 'Paused until you say "carry on": guard 2,64,0.')
        async with game.started():
            await game.order("what are your orders", "My standing orders: guard 2,64,0 (paused).")
            await game.order("carry on", "Carrying on")
            await game.order("what are you doing", "My standing orders: guard 2,64,0.")
            await game.order("guard me", "I will follow you")
        async with game.started():
            assert game.service.duty.following
            await game.order("stop guarding", "I will no longer guard you.")
            assert not game.service.duty.following and not game.memory.standing_orders
        assert [outcome.status for outcome in game.calls("attack")] == ["done"]

    people = '{ name = "Ada", at = [0, 64, 0], inventory = { iron_sword = 1 } }, { name = "Sam", at = [2, 64, 0] }'
    pet = '{ kind = "husk", at = [2, 64, -14], still = true, name = "Fred" }'
    play(stepped, f"residents = [{people}]\nentities = [{pet}]", script)


@pytest.mark.slow
def test_it_keeps_a_field_and_its_light_at_once_and_asks_once_for_torches(stepped):
    async def script(game):
        async def blocks(name):
            return await game.sam.body.find([name], 20, each=50)

        async with game.started():
            await game.order("don't dig here", "I will keep to that")
            await game.order("keep the field and keep this area lit", "I will keep 2,64,0 lit.")
            await game.hears("I lack torches")
            await game.sam.body.wait(700)
            assert sum("I lack torches" in line for line in game.said) == 1
            await game.command("give Ada coal 2")
            await game.command("give Ada stick 2")
            await game.until(lambda: game.calls("light")[-1].status == "done")
            lit = len(game.calls("light"))
            for torch in await blocks("torch"):
                await game.command("setblock {} {} {} air".format(*torch.cell))
            await game.command("give Ada torch 8")
            await game.command("setblock 5 64 0 wheat[age=7]")
            await game.until(lambda: len(game.calls("light")) > lit and len(game.calls("store")) >= 2)
            await game.until(lambda: not game.ada.body.senses.inventory["wheat"] - 5)
            assert await blocks("torch")
            assert (len(await blocks("wheat")), len(await blocks("farmland"))) == (3, 3)
            assert game.ada.state.sites.stock()["wheat"] == 4

    scene = """blocks = [
      { at = [5, 63, -1], to = [5, 63, 1], block = "farmland" }, { at = [6, 63, 0], block = "water" },
      { at = [5, 64, -1], to = [5, 64, 1], block = "wheat[age=7]" }, { at = [0, 64, 4], block = "chest" },
    ]
    residents = [
      { name = "Ada", at = [0, 64, 0], inventory = { wheat = 5, wheat_seeds = 3 } }, { name = "Sam", at = [2, 64, 0] },
    ]"""
    play(stepped, scene, script)


@pytest.mark.parametrize("version", [pytest.param("1.21.4", marks=pytest.mark.slow), "26.1"])
def test_it_fetches_exactly_what_its_owner_dropped(stepped, version):
    async def script(game):
        async def die(at):
            await game.command(f"tp Sam {at}")
            await game.sam.body.wait(20)
            await game.command("damage Sam 100")
            await game.sam.body.wait(5)
            await game.sam.body.respawn()
            await game.command("gamemode survival Sam")  # A scene's world is hardcore.
            await game.command("tp Sam 400 64 0")

        async with game.started():
            await game.order("get my stuff", "I know of no death of yours")
            await game.order("if i die, get my stuff", "I will fetch your things after a death.")
            await game.order("never touch the bow", "I will keep to that")
            await die("20 64 0")
            await game.hears("I picked up")
            assert game.ada.body.senses.usable == {"bread": 2, "iron_sword": 1}
            await game.order("drop 3 bread", "I carry bread for my owner")
        async with game.started():
            await game.command("tp Sam 14 64 0")
            await game.hears("Gave you back")
            sam, ada = await game.sam.body.look(), game.ada.body.senses
            assert sam.inventory == {"bread": 3, "iron_sword": 1, "bow": 1}
            assert {(s.name, s.enchantments) for s in sam.precious.values()} == {(None, (("power", 4),)), ("Sting", ())}
            assert ada.inventory == {"bread": 2, "iron_sword": 1, "bow": 1}
            await game.command("tp Sam 400 64 0")
            await game.sam.body.wait(10)
        async with game.started():
            await die("400 64 0")
            await game.hears("I did not see where you died")

            await game.command("tp Sam 30 64 0")
            await game.sam.body.wait(10)
            await die("400 64 0")
            await game.hears("I got nothing at 30,64,0, where I looked for your things.")

    scene = f"""mc_version = "{version}"
    [[residents]]
    name = "Ada"
    at = [0, 64, 0]
    inventory = {{ bread = 2, iron_sword = 1 }}
    stacks = [{{ item = "bow", enchantments = {{ power = 1 }} }}]
    [[residents]]
    name = "Sam"
    at = [2, 64, 0]
    inventory = {{ bread = 3 }}
    stacks = [{{ item = "iron_sword", name = "Sting" }}, {{ item = "bow", enchantments = {{ power = 4 }} }}]"""
    play(stepped, scene, script)


@pytest.mark.slow
def test_a_death_cuts_into_an_order_and_it_waits_until_it_is_safe_and_tells_what_it_left(stepped):
    async def script(game):
        async with game.started():
            await game.order("fetch my things after a death", "I will fetch")
            game.service.order("wait 60 seconds")
            await game.sam.body.wait(20)
            await game.command("damage Sam 100")
            await game.hears("It is not safe at 30,64,0: 1 ravager.")
            assert game.ada.body.senses.distance((30, 64, 0)) > 20
            game.service.drop_orders()
            await game.sam.body.wait(150)
            await game.command("tp @e[type=ravager] 300 64 0")
            await game.command("fill 33 64 -1 35 66 1 bedrock")
            await game.command("setblock 34 65 0 air")
            await game.command('summon item 34.5 65 0.5 {Item:{id:"minecraft:diamond",count:1}}')
            await game.hears("I picked up 3 bread at 30,64,0. Still lying there: 1 diamond.")
            assert sum("not safe" in line for line in game.said) == 1

    scene = """entities = [{ kind = "ravager", at = [36, 64, 6], still = true }]
    residents = [{ name = "Ada", at = [0, 64, 0] }, { name = "Sam", at = [30, 64, 0], inventory = { bread = 3 } }]"""
    play(stepped, scene, script)
