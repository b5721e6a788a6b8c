"""Naming a leader, and handing the office on."""

import asyncio

import pytest

from colony.minds.life import Life
from colony.minds.scripted import ScriptedMind
from colony.minds.view import View
from primitives.base.outcome import Blocked, call
from primitives.shared.board.jobs import Board
from primitives.shared.board.office import Office


def after(*votes):
    office = Office(members=list("ABCD"))
    for voter, candidate in votes:
        office.vote(voter, candidate)
    return office


def test_a_tie_changes_nothing_and_a_majority_deposes():
    assert after("AA", "BA", "CD", "DD").leader is None
    assert after("AA", "BA", "CA", "BD", "CD").leader == "A"
    assert after("AA", "BA", "CA", "BD", "CD", "DD").leader == "D"
    assert after("AA", "AA", "AA").leader is None


def test_a_death_breaks_a_tie_and_empties_the_office():
    office = after("AA", "BA", "CD", "DD")
    assert [(each.leader, each.how, each.by) for each in office.strike_off("C")] == [("A", "elected", ("A", "B"))]
    assert [(each.leader, each.how) for each in office.strike_off("AC")] == [(None, "vacated")]
    assert office.strike_off("AC") == []
    with pytest.raises(Blocked, match="A is not one of you"):
        office.vote("B", "A")


def test_the_office_and_the_votes_are_saved_with_the_board():
    office = after("AA", "BA", "CA", "BD")
    assert Board.model_validate_json(Board(office=office).model_dump_json()).office == office


def test_all_hear_the_leader_until_the_leader_dies(stepped):
    async def script(residents, stage):
        ada, bo, events = residents["Ada"], residents["Bo"], []
        ada.state.ledger.readers.append(events.append)
        await ada.act(call("say", text="before"), "test")
        for each in (ada, bo):
            await each.act(call("vote", name="Ada"), "test")
        waited, _ = await asyncio.gather(
            bo.act(call("wait", seconds=30), "test"), ada.act(call("say", text="after"), "test")
        )
        led = await bo.view()
        await stage._rcon.run("kill Ada")
        await bo.act(call("wait", seconds=2), "test")
        return waited.outcome.code, led, await bo.view(), [each for each in events if each.kind == "leader"]

    cast = 'residents = [{ name = "Ada", at = [0, 64, 0] }, { name = "Bo", at = [3, 64, 0] }]'
    code, led, bereft, named = stepped.stage(cast, script)
    assert code == "spoken_to"
    assert [(said.text, said.to_you) for said in led.heard] == [("before", False), ("after", True)]
    assert "Leader: Ada." in led.text()
    assert (bereft.leader, bereft.residents) == (None, ("Bo",))
    assert [(each.actor, each.leader, each.how) for each in named] == [
        ("Bo", "Ada", "elected"),
        ("Ada", None, "vacated"),
    ]


def votes(**facts):
    known = {"name": "Ada", "tick": 0, "time": 1000, "position": (0, 64, 0), "health": 20, "food": 20}
    view = View(**known | {"residents": ("Ada", "Bo"), "youngest": "Bo"} | facts)
    decision = asyncio.run(ScriptedMind().decide(view))
    return decision.args["name"] if decision.tool == "vote" else None


def test_the_script_votes_only_at_rest_and_hands_on_before_it_dies():
    night = {"time": 14000, "sheltered": True}
    assert [votes(), votes(**night), votes(**night, vote="Bo"), votes(**night, leader="Ada")] == [
        None,
        "Bo",
        None,
        None,
    ]
    assert [votes(leader="Ada", life=Life(seconds_left=left)) for left in (5000, 300)] == [None, "Bo"]
