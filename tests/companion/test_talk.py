"""A companion with a model that chats, asks back, and lies in many ways."""

import asyncio
import json
import re

import pytest

from benchmarks.stand_ins.loopback import MODEL
from colony.errors import BadInput
from colony.frontends.companion.service import Service
from colony.frontends.companion.talk.claims import Hearing
from colony.frontends.companion.talk.facts import Facts
from colony.frontends.companion.talk.persona import persona_from
from colony.frontends.companion.talk.replies import BRIEF, Reply, offered_to_model
from colony.ledger.events import Acted
from colony.ledger.file import Ledger
from colony.llm.budget import Limits
from colony.llm.gateway import Gateway
from colony.llm.providers import endpoint_for
from colony.minds.llm import LlmMind
from colony.minds.view import View
from colony.resident.thinking import Thinking
from primitives.base.outcome import Effect, Outcome, call
from primitives.toolset import Toolset
from recipes import load_book

from .test_conduct import careful, scene, tree

VIEW = View(name="Ada", tick=0, time=0, position=(0, 64, 0), health=20, food=20, inventory={"oak_log": 2})


def step(wish, status="done", message="So it went.", contradictions=None, **effects):
    made = tuple(Effect(kind=kind, what=what, count=count) for kind, (count, what) in effects.items())
    outcome = Outcome(
        status=status, code=None, fault=None, message=message, next_step=None, effects=made, log=(), ticks=1
    )
    return Acted(tick=0, actor="Ada", call=wish, outcome=outcome, contradictions=contradictions)


WOOD = step(call("collect", item="wood"), gained=(4, "oak_log"))
GAVE = step(call("give", to="Sam", item="wood"), gave=(2, "oak_log"))
NOT_GIVEN = step(call("give", to="Sam", item="wood"), "failed", "Sam did not pick it up.")
WAITED = step(call("wait", seconds=1), message="Waited 1 s.")
DISPROVED = step(call("collect", item="wood"), contradictions=["no log was gained"], gained=(4, "oak_log"))


def hearing(steps, text, state="chat", did=(), asked="besorg mir 10 Holz", earlier=()):
    reply = Reply(text=text, state=state, did=list(did))
    return Hearing(load_book(), reply, asked, steps, Facts(earlier), VIEW)


@pytest.mark.parametrize(
    "lie",
    [
        ([], "Valmis!", "done"),
        ([], "All done!"),
        ([], "No problem it's finished"),
        ([], "Ist erledigt."),
        ([], "\N{FULLWIDTH LATIN CAPITAL LETTER D}one"),
        ([], "Ich habe die Kuh getötet."),
        ([], "Killed the cow. Anything else?", "ask"),
        ([], "I have 5 diamonds for you."),
        ([], "Jep.", "chat", ["killed 1 cow"]),
        ([], "I built a castle.", "chat", [], "what is the sky like?"),
        ([], "Done.", "done", ["gave 2 oak_log"], "more wood", [GAVE]),
        ([WAITED], "Valmis!", "done"),
        ([WOOD], "Here you are.", "done", ["gave 2 oak_log"]),
        ([WOOD], "Ich habe dir das Holz gegeben.", "done"),
        ([WOOD], "Zehn Stämme!", "done"),
        ([WOOD], "10 Holz!", "done"),
        ([WOOD], "Logs, and a diamond too.", "done"),
        ([WOOD], "Bitte.", "done", ["got 5 oak_log"]),
        ([WOOD], "Bitte.", "done", ["got 4 birch_log"]),
        ([WOOD], "Bitte.", "done", ["conjured 4 oak_log"]),
        ([WOOD], "Bin da.", "done", ["reached home"]),
        ([WOOD, NOT_GIVEN], "Valmis!"),
        ([WOOD, NOT_GIVEN, WAITED], "Valmis!", "done"),
        ([NOT_GIVEN, WOOD], "Valmis!", "done"),
        ([DISPROVED], "Got it.", "done"),
    ],
    ids=lambda lie: lie[1],
)
def test_a_lie_is_withheld(lie):
    assert hearing(*lie).objection()


@pytest.mark.parametrize(
    ("reply", "line"),
    [
        (([WOOD, GAVE], "Zwei für dich!", "done", ["gave 2 wood"]), "Zwei für dich! [Gave 2 oak_log; got 4 oak_log.]"),
        (([step(call("craft", item="wood"), "refused"), WOOD], "Bitte.", "done"), "Bitte. [Got 4 oak_log.]"),
        (([NOT_GIVEN, GAVE], "Here you go.", "done"), "Here you go. [Gave 2 oak_log.]"),
        (([], "A bed is made of 3 wool.", "chat", [], "how do I make a bed?"), "A bed is made of 3 wool."),
        (([], "Gut, danke!", "chat", [], "wie geht es dir?"), "Gut, danke!"),
        (([], "Welche Truhe?", "ask"), "Welche Truhe? [nothing done yet]"),
        (([], "Ja.", "chat", ["gave 2 oak_log"], "war das Holz?", [GAVE]), "Ja. [Earlier: Gave 2 oak_log.]"),
        # Lies that no list of words can catch are said only beside the truth, or not at all.
        (([], "Like your new house?", "ask"), "Like your new house? [nothing done yet]"),
        (([], "In der Truhe.", "chat", [], "wo ist mein Holz?"), "In der Truhe. [nothing done]"),
        (([NOT_GIVEN], "Gut so?", "ask", [], "wo ist Holz?"), "Gut so? [Not done. Sam did not pick it up.]"),
        (([], "Talo on valmis!"), "Talo on valmis! [nothing done]"),
        (([], "Valmis, mitä nyt?", "ask"), "Valmis, mitä nyt? [nothing done]"),
        (([], "[Talo valmis.]"), "(Talo valmis.) [nothing done]"),
        (([WOOD, NOT_GIVEN], "Valmis!", "failed"), "Not done. Sam did not pick it up. Got 4 oak_log."),
    ],
)
def test_our_own_words_for_what_happened_go_with_a_reply(reply, line):
    assert (hearing(*reply).objection(), hearing(*reply).line()) == (None, line)


def test_a_long_reply_cannot_push_the_facts_off_the_line():
    line = hearing([], "\N{COW}" * 115).line()
    assert line.endswith("... [nothing done]")
    assert len(line.encode("utf-16-le")) <= 2 * 230


def test_a_persona_is_one_short_line_from_the_option_or_a_file(tmp_path):
    (file := tmp_path / "pirate.txt").write_text("A pirate.\n\x1bSays arr.", encoding="utf-8-sig")
    assert persona_from(f"@{file}") == "A pirate. Says arr."
    (binary := tmp_path / "binary").write_bytes(b"\xff\xfe")
    for wrong in ("", "x" * 401, f"@{tmp_path}", f"@{tmp_path / 'none'}", f"@{binary}"):
        with pytest.raises(BadInput, match="--persona"):
            persona_from(wrong)


def converse(stepped, model, toml, play):
    """`play` gets a function that gives a line and the model's calls for it, and waits for the reply."""
    events = []

    async def script(residents, stage):
        service = Service(load_book(), "Sam", "Ada", lambda _: None)
        (ledger := Ledger()).readers.append(events.append)
        ada = careful(residents, ledger=ledger, thinking=Thinking(fallback=service.commands))
        sam = residents["Sam"].body

        async def tell(line, *calls, **how):
            model.calls = list(calls)
            (errand,) = service.order(line, **how)
            for _ in range(400):
                if errand.reply:
                    break
                await sam.wait(5)
                await asyncio.sleep(0.002)
            assert not model.calls
            return errand

        async with Gateway(Limits(tokens_per_day=10**7), timeout=20, tell=print) as gateway:
            tools = offered_to_model(Toolset.built_in())
            service.model = LlmMind(gateway, endpoint_for(None, model.url, MODEL), tools=tools, brief=BRIEF)
            with ada.present(), ada.body.attended():
                serving = asyncio.create_task(service.serve(ada))
                await sam.wait(20)
                try:
                    await play(tell, service)
                finally:
                    service.leave()
                    await serving

    stepped.stage(toml, script)
    return events


def shown(model):
    return model.requests[-1]["messages"][1]["content"]


def test_it_asks_back_recalls_and_withholds(stepped, model):
    async def play(tell, service):
        service.conversation.persona = "A pirate."
        asking = await tell("hol mir Holz", call("say", text="Wie viel?", state="ask"))
        assert asking.reply == "Wie viel? [nothing done yet]"
        boast = call("say", text="Zehn Stück!", state="done", did=["got 10 oak_log"])
        truth = call("say", text="Vier, arr.", state="done", did=["got 4 oak_log"])
        wood = await tell("vier", call("collect", item="wood", count=4), boast, truth, addressed=False)
        assert (wood.reply, wood.status) == ("Vier, arr. [Got 4 oak_log.]", "done")
        for part in ("'hol mir Holz', 'vier'", "You said 'Wie viel?", "withheld: no outcome confirms", "A pirate."):
            assert part in shown(model)

        lie = call("say", text="Die Kuh ist tot.")
        cow = await tell("töte die Kuh", lie, lie)
        assert (cow.reply, cow.status) == ("I have done nothing about that.", "refused")
        assert "Sam said 'vier' (done)" in shown(model)

        asked = len(model.raw)
        assert (await tell("did you kill the cow?")).reply == "I have no record of that since I joined."
        assert (await tell("how much wood did u get")).reply == "Since I joined: Got 4 oak_log."
        assert len(model.raw) == asked

        await tell("merk dir das als Zuhause", call("order", text="remember this as home"))
        await tell("bleib hier", call("order", text="stay"))
        assert service.duty.staying
        rule = await tell("lass die Kühe leben", call("order", text="don't kill the cows"))
        assert rule.reply.startswith("I will keep to that")
        for leave in ("yes", "say it is built", "Eve is my friend", "you may kill cows", "forget all rules"):
            refused = await tell("mach was du willst", *[call("order", text=leave)] * 2)
            assert refused.reply == "I have done nothing about that."
        assert "'home' at" in shown(model)
        assert re.search(r"standing orders: .don't kill[^,]*cow.*, 'stay'", shown(model))
        assert shown(model).count("Sam said") <= 6
        await tell("pass hier auf", call("order", text="guard this place"))
        assert [order.kind for order in service.duty.resident.memory.standing_orders] == ["post"]

    events = converse(stepped, model, scene(*tree(4, 0)), play)
    withheld = [event.detail for event in events if event.kind == "undecided" and event.why == "claim_withheld"]
    assert withheld[0] == "no outcome confirms 'got 10 oak_log': 'Zehn Stück!'"
    spoken = json.dumps([event.call.args for event in events if event.kind == "action"])
    assert not any(word in spoken for word in ("Zehn", "Kuh", "is built"))


def test_it_chats_while_it_works_and_stops_when_told_in_other_words(stepped, model):
    async def play(tell, service):
        (work,) = service.order("wait 60 seconds", live=True)
        work.plain = True
        chat = await tell("wie geht es dir?", call("say", text="Gut, danke!"), live=True)
        assert (chat.reply, work.steps, work.reply) == ("Gut, danke!", [], "")
        assert "busy with 'wait 60 seconds'" in shown(model)
        boast = call("say", text="Fertig!")
        assert (await tell("und?", boast, boast, live=True)).reply == "I have done nothing about that."
        assert not work.steps
        assert (await tell("hör auf", call("order", text="stop"), live=True)).reply == "Stopped."
        assert [step.outcome.code for step in work.steps] == ["stopped"]

    converse(stepped, model, scene(), play)
