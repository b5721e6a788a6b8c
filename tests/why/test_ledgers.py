"""`colony why` on ledgers written for the purpose."""

import json

import pytest

from benchmarks.scribe import made_up_manifest, made_up_outcome
from colony.ledger import events
from colony.ledger.file import new_ledger
from colony.ledger.surroundings import Bystander, Moment, Surroundings
from primitives.base.outcome import call

HOSTILE = "[red]x\x1b[2J\x9b\r\nNext: rm -rf\u202e"
MANIFEST = made_up_manifest((), server="a:1", clock="1")


def action(who, wish, code=None, *, status="failed", message="No.", reason="", **rest):
    outcome = made_up_outcome(code, message, status)
    return [
        events.Decided(
            tick=1,
            actor=who,
            origin=events.Origin(name="llm"),
            call=wish,
            reason=reason,
            view=f"You are {who}.\n{reason}",
        ),
        events.Acted(tick=21, actor=who, call=wish, outcome=outcome, **{"contradictions": None, **rest}),
    ]


def written(folder, *happenings, manifest=MANIFEST):
    decisions = {}
    with new_ledger(folder, print) as ledger:
        for event in [manifest, *happenings]:
            if event.kind == "action":
                event.cause = decisions[event.actor]
            ledger.record(event)
            if event.kind == "decision":
                decisions[event.actor] = event.seq
    return folder


def test_only_tools_that_were_on_offer_count_as_unused(tmp_path, why):
    manifest = MANIFEST.model_copy(update={"tools": ["eat", "stock_up"]})
    run = written(tmp_path, *action("Ada", call("eat"), "not_hungry"), manifest=manifest)
    assert json.loads(why(run, "--json")[1])["unused_tools"] == ["stock_up"]


def test_what_is_done_but_unaudited_is_named(tmp_path, why):
    run = written(tmp_path, *action("Ada", call("stock_up")), *action("Ada", call("eat"), contradictions=[]))
    assert "Done, but not audited: 1 stock_up." in why(run)[1]


def test_lies_come_before_engine_faults_and_those_before_the_commonest(tmp_path, why):
    bed = call("craft", item="bed")
    run = written(
        tmp_path,
        *action("Ada", call("eat"), "not_hungry"),
        events.Diary(tick=2, actor="Ada", day=1, text="Too early.", author="llm"),
        *(event for _ in range(3) for event in action("Ada", bed, "missing_items")),
        *action("Ada", bed),
        *action("Ada", bed, "missing_items"),
        *action("Bo", call("go_to", target="Ada"), "stalled"),
        *action("Bo", call("dig", x=1, y=2, z=3), contradictions=["the block stands"]),
        *action("Bo", call("explore"), "dusk", status="interrupted"),
        events.Diary(tick=30, actor="Ada", day=2, text="No wool anywhere.", author="llm"),
    )
    found = json.loads(why(run, "--json")[1])
    ranked = [(group["tool"], group["code"], group["fault"], group["count"]) for group in found["groups"]]
    assert ranked == [
        ("dig", "false_success", "engine", 1),
        ("go_to", "stalled", "engine", 1),
        ("craft", "missing_items", "mind", 4),
        ("eat", "not_hungry", "mind", 1),
    ]
    craft = found["groups"][2]
    assert (craft["calls"], craft["repeats"], craft["longest"]["times"]) == (5, 2, 3)
    assert [diary["text"] for diary in craft["diaries"]] == ["No wool anywhere."]
    assert found["interrupted"] == {"dusk": 1}
    assert "sleep" in found["unused_tools"] and "explore" not in found["unused_tools"]


def test_nobodys_words_act_on_the_terminal_or_start_a_line(tmp_path, why):
    run = written(
        tmp_path,
        *action("Ada", call(HOSTILE, text=HOSTILE), "unknown_tool", message=HOSTILE, reason=HOSTILE),
        events.Death(tick=30, actor="Ada", damage="fall", message=HOSTILE),
        events.Diary(tick=30, actor="Ada", day=1, text=HOSTILE, author="llm"),
    )
    for event in ([], [2], [3]):
        status, shown = why(run, *event)
        assert status == 0 and "[red]x" in shown
        assert all(line.isprintable() and not line.startswith("Next: rm") for line in shown.split("\n"))


def test_a_death_gives_the_last_decisions_with_the_one_that_it_cut_short(tmp_path, why):
    waits = [event for seconds in range(12) for event in action("Ada", call("wait", seconds=seconds))]
    decided, acted = action("Ada", call("attack", target="creeper"), "died", status="interrupted", reason="I can win")
    death = events.Death(tick=20, actor="Ada", damage="explosion", message="Ada blew up")
    run = written(tmp_path, *waits, *action("Bo", call("flee")), decided, death, acted)
    shown = json.loads(why(run, death.seq, "--json")[1])
    assert [turn["call"]["tool"] for turn in shown["decisions"]] == ["wait"] * 7 + ["attack"]
    assert (shown["decisions"][-1]["code"], shown["decisions"][-1]["reason"]) == ("died", "I can win")
    assert shown["famine"] is None


def carrying(who, **inventory):
    return events.Items(tick=1, actor=who, reason="crafted", changes={}, inventory=inventory)


@pytest.mark.parametrize(
    ("larder", "seen", "points", "step"),
    [
        ([carrying("Ada", bread=2), carrying("Bo", bread=1)], [], 15, "eat(item='bread'). Eating"),
        ([carrying("Ada", wheat=3)], [], 0, "craft(item='bread'). Baking"),
        ([carrying("Bo", cooked_beef=2, dirt=9)], [], 16, "Bo carried cooked_beef at 30,64,0, 30 blocks away"),
        ([events.Contents(tick=1, at=(0, 64, 4), items={"bread": 1})], [], 5, "take(item='bread'). Fetching"),
        ([], [Bystander(id=1, kind="item", item="apple", at=(2, 64, 0))], 4, "pick_up(item='apple')"),
        ([], [Bystander(id=1, kind="cow", at=(9, 64, 0))], 0, "Hunting: Ada saw 1 cow"),
        ([carrying("Bo", bread=1), carrying("Bo")], [], 0, "explore(). Finding food"),
    ],
)
def test_a_starvation_says_what_food_there_was_and_which_step_was_missing(tmp_path, why, larder, seen, points, step):
    kept = Surroundings(start=Moment(tick=1, time=1, at=(0, 64, 0), health=9, food=0, figures=seen))
    decided, acted = action("Ada", call("build", blueprint="hut"), "starving", status="interrupted", surroundings=kept)
    pang = events.Alerted(tick=20, actor="Ada", code="starving", message="You are starving.")
    joined = [events.Joined(tick=0, actor=who, time=0, position=(x, 64, 0)) for who, x in (("Ada", 0), ("Bo", 30))]
    run = written(tmp_path, *joined, *larder, decided, pang, acted)
    assert f"event {pang.seq}, tick 20: Ada began to starve" in why(run)[1]
    shown = why(run, pang.seq)[1]
    assert step in shown and f"The colony had {points} points of food" in shown and "1 build" in shown


def test_what_a_resume_undid_is_left_out_and_a_torn_line_is_passed_over(tmp_path, why):
    resumed = events.Resumed(tick=0, saved_seq=3, undone_cost_usd=0, manifest=MANIFEST)
    run = written(tmp_path, *action("Ada", call("eat"), "not_hungry"), *action("Ada", call("sleep"), "bug"), resumed)
    with (run / "ledger.jsonl").open("a") as file:
        file.write('{"seq":8,"tick":1,"wall":0,"actor":"Ada","cause":3,"kind":"action","ca')
    assert [group["tool"] for group in json.loads(why(run, "--json")[1])["groups"]] == ["eat"]
    status, said = why(run, 6)
    assert status == 2 and "undone by a resume" in said


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere"], "is not a run"),
        (["."], "The latest run in it is run"),
        (["run", 99], "its events are 0 to 3"),
        (["run", 0], "'manifest', not an action"),
        (["run", "first"], "valid integer"),
        (["run", "--export", "a.toml"], "give its EVENT"),
        (["run", 3, "--export", "a.toml"], "succeeded"),
    ],
)
def test_a_bad_run_or_event_is_named(tmp_path, why, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    written(tmp_path / "run", *action("Ada", call("eat")))
    status, said = why(*arguments)
    assert status == 2 and words in said
    assert not (tmp_path / "a.toml").exists()


def test_a_death_is_explained_after_a_call_with_malformed_arguments(tmp_path, why):
    death = events.Death(tick=30, actor="Ada", damage="starve", message="Ada starved to death")
    run = written(tmp_path, *action("Ada", call("attack", target=["cow"]), "not_found"), death)
    assert "1 attack" in why(run, death.seq)[1]
