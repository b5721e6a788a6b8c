"""Rules, places, friends and leave to alter a build, in scenes on the stepped clock."""

import asyncio
import contextlib
from dataclasses import replace

import pytest

from benchmarks.stand_ins.loopback import MODEL
from colony.frontends.companion.household import asking, rule_words
from colony.frontends.companion.service import Service
from colony.frontends.companion.talk.replies import BRIEF, offered_to_model
from colony.ledger.file import Ledger
from colony.llm.budget import Limits
from colony.llm.gateway import Gateway
from colony.llm.providers import endpoint_for
from colony.minds.llm import LlmMind
from colony.resident.memory import Memory
from colony.resident.resident import Resident
from colony.resident.thinking import Thinking
from node_bridge.bot.events import Chat
from primitives.base.outcome import call
from primitives.knowledge.danger import cost_of_fight
from primitives.shared.sites import Sites
from recipes import load_book


def people(ada="", *others):
    return f'[[residents]]\nname = "Ada"\nat = [0, 64, 0]\n{ada}\n' + "".join(
        f'[[residents]]\nname = "{name}"\nat = [1, 64, {1 + 3 * n}]\n' for n, name in enumerate(("Sam", *others))
    )


def block(name, at, to=None, more=""):
    return f'[[blocks]]\nat = {at}\nto = {to or at}\nblock = "{name}"\n{more}\n'


def chest(at, items):
    return f'[[blocks]]\nat = {at}\nblock = "chest"\ncontents = {{ {items} }}\n'


def animal(kind, at, more=""):
    return f'[[entities]]\nkind = "{kind}"\nat = {at}\nstill = true\n{more}\n'


def tree(x, z, kind):
    crown = block(f"{kind}_leaves", [x - 1, 67, z - 1], [x + 1, 68, z + 1])
    return crown + block(f"{kind}_log", [x, 64, z], [x, 67, z])


class Visit:
    """One run of the companion. What it knows of an earlier one, it has from its memory's file."""

    def __init__(self, residents, folder):
        self.residents, self.events, self.said = residents, [], []
        self.service, body = Service(load_book(), "Sam", "Ada", self.said.append), residents["Ada"].body
        (ledger := Ledger()).readers.append(self.events.append)
        thinking, sites = Thinking(fallback=self.service.commands), Sites(invited=True)
        state = replace(residents["Ada"].state, careful=True, sites=sites, ledger=ledger, thinking=thinking)
        self.ada = Resident(body, state, Memory.open(folder, "world", "Ada", print))

    async def tell(self, line):
        errands = self.service.order(line)
        await self.service.serve(self.ada)
        return " ".join(errand.reply for errand in errands)

    def of_kind(self, kind):
        return [event for event in self.events if event.kind == kind]

    @property
    def broken(self):
        return {event.at for event in self.of_kind("block") if event.change == "broke"}


@contextlib.asynccontextmanager
async def visit(residents, folder):
    one = Visit(residents, folder)
    one.service.leave_when_done()
    with one.ada.present(), one.ada.body.attended():
        await one.service.serve(one.ada)
        one.service.owner.look_among(await one.ada.body.uuids())
        yield one
    assert not [event for event in one.of_kind("action") if event.contradictions]


@pytest.mark.parametrize(
    ("words", "subject", "name"),
    [
        ("do not kill the cows", "creatures", "cow"),
        ("no killing sheep", "creatures", "sheep"),
        ("leave the chickens alone", "creatures", "chicken"),
        ("never hurt any animals", "creatures", "pig"),
        ("do not kill pigs or cows", "creatures", "cow"),
        ("never touch my diamonds", "items", "diamond"),
        ("do not use my iron", "items", "iron_ingot"),
        ("do not mine diamonds", "blocks", "deepslate_diamond_ore"),
        ("do not cut down the trees", "blocks", "spruce_log"),
        ("leave the birch trees alone", "blocks", "birch_log"),
        ("stay out of the nether", "dimensions", "the_nether"),
    ],
)
def test_a_ban_names_what_it_spares(words, subject, name):
    assert name in getattr(rule_words.of_kinds(load_book(), rule_words.banned(words))[-1], subject)


@pytest.mark.parametrize("deed", ["kill cows at night", "kill the cows and get me leather", "go near lava", "die"])
def test_half_a_ban_is_no_rule(deed):
    assert not rule_words.of_kinds(load_book(), deed)


def test_rules_outlast_a_restart_and_hold_inside_an_order(stepped, tmp_path):
    world = tree(5, 12, "birch") + tree(-14, 12, "oak") + animal("cow", [3, 64, -3])
    world += people("inventory = { diamond = 3, stick = 2, crafting_table = 1, iron_sword = 1 }")

    async def script(residents, stage):
        async with visit(residents, tmp_path) as first:
            for line in (
                "don't kill the cows and never touch my diamonds",
                "leave the birch trees alone",
                "stay out of the Nether",
                "don't dig here",
            ):
                assert (await first.tell(line)).startswith("I will keep to that"), line
            for line in ("never go near lava", "always close the door", "don't build"):
                assert "I cannot hold to that" in await first.tell(line), line
        async with visit(residents, tmp_path) as ada:
            assert "1. don't kill the cows; 2. don't touch my diamonds; 3." in await ada.tell("what are the rules?")
            for line, rule in (
                ("kill a cow", "the cows"),
                ("get 1 beef", "the cows"),
                ("drop 1 diamond", "my diamonds"),
                ("make a diamond pickaxe", "my diamonds"),
                ("dig 2 63 2", "dig within 8"),
                ("clear 2 63 2 to 3 63 3", "dig within 8"),
                ("dig 5 64 12", "birch trees"),
                ("get 1 birch log", "birch trees"),
                ("go to the nether", "the Nether"),
            ):
                reply = await ada.tell(line)
                assert rule in reply and "forget that rule" in reply, (line, reply)
            assert await ada.tell("forget that rule") == 'I have forgotten the rule "stay out of the Nether".'
            assert (await ada.tell("get 2 wood")).endswith(" oak_log.")
            assert {(x, z) for x, _, z in ada.broken} == {(-14, 12)}
            assert ada.ada.body.senses.inventory["diamond"] == 3
            assert "forgotten" in await ada.tell("you may kill cows again")
            assert (await ada.tell("kill a cow")).startswith("Killed the cow")
        assert len(Memory.open(tmp_path, "world", "Ada", print).rules) == 3

    stepped.stage(world, script)


def test_hunger_breaks_no_rule(stepped, tmp_path):
    world = animal("cow", [2, 64, -2]) + animal("pig", [7, 64, -2])

    async def script(residents, stage):
        async with visit(residents, tmp_path) as ada:
            await ada.tell("don't kill the cows. don't eat the bread. never use the sword")
            await ada.tell("wait 1 second")
            assert [event.item for event in ada.of_kind("ate")][:1] == ["porkchop"]
            senses = await ada.ada.body.look()
            assert senses.inventory["bread"] == 1
            assert [stack.wear for stack in senses.slots if stack and stack.item == "iron_sword"] == [0]
            assert "cow" in {creature.kind for creature in senses.creatures}
            zombie = [next(each for each in senses.creatures if each.kind == "cow")._replace(kind="zombie")]
            armed = senses.model_copy(update={"spared_items": frozenset()})
            assert cost_of_fight(load_book(), senses, zombie) > cost_of_fight(load_book(), armed, zombie)
            assert "I keep 1 bread and 1 iron_sword, as a rule says" in await ada.tell("drop everything")

    stepped.stage(world + people("food = 4\ninventory = { bread = 1, iron_sword = 1 }"), script)


def test_chests_are_named_remembered_and_barred(stepped, tmp_path):
    world = chest([2, 64, 2], "bread = 5") + chest([-3, 64, -1], "coal = 2") + people("inventory = { wheat = 4 }")

    async def script(residents, stage):
        async with visit(residents, tmp_path) as first:
            assert "food chest is the one at" in await first.tell("remember this chest as food")
            await first.tell("remember this as home")
            assert (await first.tell("put the wheat in the food chest")).startswith("Stored 4 wheat")
            assert "I know no" in await first.tell("take 1 coal from the fuel chest")
            await first.tell("don't take anything from this chest")
        async with visit(residents, tmp_path) as ada:
            assert (await ada.tell("what's in the food chest?")).endswith("held 5 bread and 4 wheat.")
            assert "home at" in await ada.tell("what places do you know")
            assert "blocks from me" in await ada.tell("where is home?")
            for line in ("take 1 bread from the food chest", "take 1 bread from the chest"):
                assert "don't take from the chest at" in await ada.tell(line), line
            assert (await ada.tell("take 1 coal from the chest")).startswith("Took 1 coal")
            assert "bread" not in ada.ada.body.senses.inventory
            await ada.tell("you can take from the food chest again")
            assert (await ada.tell("take 1 bread from the food chest")).startswith("Took 1 bread")
            assert "forgotten" in await ada.tell("forget home")
        assert list(Memory.open(tmp_path, "world", "Ada", print).places) == ["food chest"]

    stepped.stage(world, script)


def test_it_asks_before_it_alters_a_build_and_a_yes_holds_once(stepped, tmp_path, model, monkeypatch):
    world = block("oak_planks", [4, 64, -3], [4, 65, 3]) + animal("pig", [-3, 64, 0], 'name = "Babe"')
    world += animal("pig", [-5, 64, 3], 'name = "Bess"') + people("inventory = { iron_axe = 1 }")

    async def script(residents, stage):
        async with visit(residents, tmp_path) as ada, Gateway(Limits(), timeout=20, tell=print) as gateway:
            for answers in (["no", "yes"], ["where are you", "yes"]):
                assert (await ada.tell("dig 4 65 0")).startswith("May I alter the oak_planks at")
                for line in answers:
                    await ada.tell(line)
            await ada.tell("dig 4 65 1")
            with monkeypatch.context() as patch:
                patch.setattr(asking, "_TICKS", 20)
                await ada.ada.body.wait(30)
                assert "over a minute ago" in await ada.tell("yes")
            assert not ada.broken
            assert "4 oak_planks" in await ada.tell("clear 4 64 2 to 4 65 3")
            assert "is clear" in await ada.tell("yes")
            await ada.tell("yes")
            assert ada.broken == {(4, y, z) for y in (64, 65) for z in (2, 3)}
            assert (await ada.tell("kill a pig")).startswith("May I kill the named pig")
            assert (await ada.tell("yes")).startswith("Killed")
            assert (await ada.tell("kill a pig")).startswith("May I kill the named pig")

            tools = offered_to_model(ada.service.duty.tools)
            ada.service.model = LlmMind(gateway, endpoint_for(None, model.url, MODEL), tools=tools, brief=BRIEF)
            model.calls += [call("dig", x=4, y=65, z=-3), call("dig", x=4, y=64, z=-3)]
            assert (await ada.tell("yes, that wall has to go, you have my leave")).startswith("May I alter")
            assert len(ada.broken) == 4
            assert (await ada.tell("yes")).startswith("Broke the oak_planks")
            assert (len(ada.broken), len(model.calls)) == (5, 1)
            model.calls[:] = [call("order", text="don't kill the pigs")]
            assert (await ada.tell("töte keine Schweine")).startswith("I will keep to that")
            model.calls[:] = [call("order", text="you may kill pigs"), call("order", text="forget all rules")]
            await ada.tell("tu was du willst")
            assert [rule.text for rule in ada.ada.memory.rules] == ["don't kill the pigs"]

    stepped.stage(world, script)


def test_a_friend_gives_orders_within_the_owners_word(stepped, tmp_path):
    world = block("oak_planks", [4, 64, -3], [4, 65, 0]) + people("inventory = { bread = 4 }", "Eve")

    async def script(residents, stage):
        sam, eve, whispers = residents["Sam"].body, residents["Eve"].body, []

        async def chat(body, line, *, answered=True):
            def replies():
                return " ".join(each for each in ada.said[before:] if each.startswith("<Ada>"))

            before = len(ada.said)
            await body.chat(line, "Ada")
            while answered and not replies():
                await body.wait(2)
            await body.wait(2 if answered else 10)
            return replies()

        async with visit(residents, tmp_path) as first:
            assert "Nobody called" in await first.tell("listen to Ev")
            assert "orders from Eve too" in await first.tell("eve is my friend")
            await first.tell("don't kill the cows")
            await first.tell("remember this as home")
        async with visit(residents, tmp_path) as ada:
            ada.service.duty.last_orders = False
            serving = asyncio.create_task(ada.service.serve(ada.ada))
            with eve.listening(lambda e: isinstance(e, Chat) and e.speaker == "Ada" and whispers.append(e.text)):
                assert "Gave you 1 bread" in await chat(eve, "give me 1 bread")
            assert whispers == ["Gave you 1 bread."]
            assert ((await eve.look()).inventory["bread"], (await sam.look()).inventory["bread"]) == (1, 0)
            for line in ("you may kill cows", "forget all rules", "listen to Bob", "dig 4 65 0"):
                assert "Only Sam can" in await chat(eve, line), line
            assert "Only my owner can" in await chat(eve, "remember this as home")
            await chat(sam, "guard me")
            assert "Only Sam can" in await chat(eve, "stay")
            assert "May I" in await chat(sam, "dig 4 65 0")
            assert "Only Sam can" in await chat(eve, "yes")
            await chat(sam, "wait 60 seconds", answered=False)
            assert "no order of yours" in await chat(eve, "stop")
            await chat(eve, "give me 1 bread", answered=False)
            assert "Stopped" in await chat(sam, "stop")
            assert not ada.service.duty.orders
            assert "no longer" in await chat(sam, "stop listening to Eve")
            lines = len(ada.said)
            await chat(eve, "give me 1 bread", answered=False)
            assert (len(ada.said), ada.broken, ada.ada.body.senses.inventory["bread"]) == (lines, set(), 3)
            ada.service.leave_when_done()
            await serving

    stepped.stage(world, script)


def test_it_waits_at_a_portal_until_the_rule_is_lifted(stepped, tmp_path):
    world = block("obsidian", [0, 63, 3], [3, 67, 3]) + block("nether_portal[axis=x]", [1, 64, 3], [2, 66, 3])

    async def script(residents, stage):
        async with visit(residents, tmp_path) as ada:
            await ada.tell("stay out of the Nether")
            await stage.command("tp Sam 1.5 64 3.5")
            await ada.ada.body.wait(100)
            for _ in range(3):
                assert "stay out of the Nether" in await ada.tell("come")
            await ada.tell("forget that rule")
            await ada.tell("come")
            assert ada.ada.body.dimension == "the_nether"

    stepped.stage(world + people(), script)
