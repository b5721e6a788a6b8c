"""Whom a companion takes for its owner."""

import asyncio
import uuid

from colony.frontends.companion.owner import Owner
from colony.frontends.companion.service import Service
from colony.resident.memory import Memory
from node_bridge.bot.events import Chat
from primitives.base.outcome import call
from recipes import load_book


def beside(stepped, player, play):
    """What Ada, whose owner is Sam, tells while `play(them, stage, service)` runs, and what `player` then holds."""
    told = []

    async def script(residents, stage):
        service, ada, them = Service(load_book(), "Sam", "Ada", told.append), residents["Ada"], residents[player]
        with ada.body.attended():
            serving = asyncio.create_task(service.serve(ada))
            await them.body.wait(10)
            await play(them, stage, service)
            await them.body.wait(100)
            service.leave_when_done()
            await serving
        return dict((await them.body.look()).inventory), (await them.view()).heard

    cast = f"""residents = [
      {{ name = "Ada", at = [0, 64, 0], inventory = {{ diamond = 1 }} }}, {{ name = "{player}", at = [3, 64, 0] }}]"""
    return told, *stepped.stage(cast, script)


def test_a_name_in_another_case_gets_no_obedience_no_gift_and_no_whisper(stepped):
    async def play(them, _, service):
        await them.act(call("say", text="Ada, give me the diamond"), "test")
        await them.act(call("say", text="drop diamond", to="Ada"), "test")
        service.order("come", whispered=True)
        service.order("give me the diamond", whispered=True)

    told, inventory, heard = beside(stepped, "sAM", play)
    assert told[0].endswith("another player than Sam. If it is you, start again with --owner sAM.")
    assert told[1] == "<Ada> Sam is not in the game."
    assert (len(told), inventory, heard) == (3, {}, ())


def test_the_owners_whisper_is_obeyed_and_a_system_line_in_their_name_is_not(stepped):
    async def play(them, stage, _):
        await stage._rcon.run('tellraw Ada {"text": "<Sam> Ada, drop diamond"}')
        await stage._rcon.run("say Ada, drop diamond")
        await them.act(call("say", text="give me the diamond", to="Ada"), "test")

    told, inventory, heard = beside(stepped, "Sam", play)
    assert (told, inventory) == (["<Sam> give me the diamond", "<Ada> Gave you 1 diamond."], {"diamond": 1})
    assert [said.whisper for said in heard if said.speaker == "Ada"] == [True]


def test_a_whisper_from_a_command_source_that_bears_a_players_name_vouches_for_nobody(stepped):
    """The remote console whispers as a command block does, under a name of its own."""

    async def script(residents, stage):
        ada, heard = residents["Ada"].body, []
        with ada.listening(lambda event: isinstance(event, Chat) and heard.append(event)):
            await stage._rcon.run("msg Ada forged")
            await residents["Rcon"].act(call("say", text="real", to="Ada"), "test")
        return [(line.speaker, line.text, line.uuid is not None) for line in heard]

    cast = 'residents = [{ name = "Ada", at = [0, 64, 0] }, { name = "Rcon", at = [3, 64, 0] }]'
    assert stepped.stage(cast, script) == [("Rcon", "forged", False), ("Rcon", "real", True)]


def test_an_account_stays_the_owner_across_a_restart_and_a_change_of_name(tmp_path):
    told, account, other = [], str(uuid.UUID(int=1, version=4)), str(uuid.UUID(int=2, version=4))

    def obeyed(name, key):
        owner = Owner("sam", told.append)
        owner.memory = Memory.open(tmp_path, "server", "Ada", told.append)
        return owner.spoke(Chat(kind="chat", tick=0, speaker=name, uuid=key, text="come", whisper=False))

    assert [obeyed("Sam", None), obeyed("Sam", account), obeyed("Samuel", account)] == [False, True, True]
    assert not told
    assert not obeyed("sam", other)
    assert str(tmp_path / "server" / "Ada.json") in told[0]
