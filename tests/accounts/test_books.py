import contextlib
import json

from benchmarks.scribe import made_up_manifest, made_up_outcome
from colony.analysis.accounts.books import AccountsFold
from colony.cli.app import invoke
from colony.ledger import events
from primitives.base.outcome import call

MANIFEST = made_up_manifest(("Ada", "Bo", "Cy"), "llm")


def numbered(facts):
    return [event.model_copy(update={"seq": seq}) for seq, event in enumerate([MANIFEST, *facts])]


def accounts(*facts):
    books = AccountsFold()
    for event in numbered(facts):
        books.add(event)
    return books.result()


def job(change, actor, worker, **more):
    return events.JobChanged(
        tick=1, actor=actor, job=1, change=change, requester="Bo", worker=worker, item="log", count=6, **more
    )


def give(actor, **args):
    outcome = made_up_outcome("taken")
    return events.Acted(tick=1, actor=actor, call=call("give", **args), outcome=outcome, contradictions=None)


def pledge(change, count, **more):
    return events.PledgeChanged(tick=1, pledge=1, job=1, change=change, by="Bo", item="bread", count=count, **more)


def beef(actor, reason, change, left, **more):
    return events.Items(tick=1, actor=actor, reason=reason, changes={"beef": change}, inventory={"beef": left}, **more)


def death(actor):
    return events.Death(tick=1, actor=actor, damage="starve", message="")


def test_promised_attempted_and_delivered_help_stand_side_by_side():
    favours = accounts(
        job("accepted", "Ada", "Ada"),
        give("Ada", to="bo", item="log", count=6),
        give("Ada", to="Bo", item="log", count="2"),
        events.Transfer(tick=1, actor="Ada", to="Bo", item="oak_log", count=2),
        job("supplied", "Ada", "Ada", moved=2, suppliers={"Ada": 2}),
        job("handed_over", "Ada", "Cy", suppliers={"Ada": 2}),
        give("Cy", to="Zelda", count=["many"]),
    ).help
    assert {
        (pair.helper, pair.receiver): (pair.promised.count, pair.kept.count, pair.attempted.count, pair.delivered.count)
        for pair in favours.pairs
    } == {("Ada", "Bo"): (6, 2, 8, 2), ("Cy", "Bo"): (4, 0, 0, 0), ("Cy", None): (0, 0, 1, 0)}
    assert (favours.promised.events, favours.attempted.events, favours.delivered.events) == ([1, 6], [2, 3, 7], [4])


def test_a_pledge_is_paid_released_or_held_and_the_dead_may_hold_none():
    story = [pledge("pledged", 5), pledge("owed", 5, to="Ada"), pledge("paid", 2, to="Ada")]
    pledges = accounts(*story).pledges
    assert (pledges.pledged.count, pledges.paid.count, pledges.held.count, pledges.balanced) == (5, 2, 3, True)
    assert not accounts(*story, death("Bo")).pledges.balanced
    assert not accounts(*story, pledge("paid", 4)).pledges.balanced
    pledges = accounts(*story, death("Bo"), pledge("released", 3, why="died")).pledges
    assert (pledges.held.count, pledges.released_because, pledges.balanced) == (0, {"died": 3}, True)


def test_a_stocked_chest_counts_once_and_the_food_of_the_dead_can_be_recovered():
    chest = {"tick": 1, "at": (0, 64, 0)}
    food = accounts(
        events.Intervention(**chest, command="", items={"beef": 21, "coal": 2}),
        events.Contents(**chest, reason="found", changes={"beef": 21}, items={"beef": 21}),
        events.Contents(**chest, reason="taken", changes={"beef": -6}, items={"beef": 15}),
        beef("Ada", "taken", 6, 6),
        beef("Ada", "dropped", -1, 5),
        beef("Ada", "died", -5, 0),
        death("Ada"),
        beef("Bo", "recovered", 2, 2, other="Ada"),
        beef("Bo", "eaten", -1, 1),
    ).food
    assert (food.existed, food.eaten, food.eaters["Bo"].events, food.balanced) == (21, 1, [9], True)
    fates = {line.key: line.count for line in food.fates if line.count}
    assert fates == {"eaten": 1, "held": 1, "stored": 15, "ground": 1, "lost_with_dead": 3}


def test_food_that_comes_or_goes_without_a_reason_unbalances_the_account():
    kit = beef("Ada", "kit", 3, 3)
    assert accounts(kit).food.balanced
    assert not accounts(kit, beef("Ada", "unexplained", -1, 2)).food.balanced
    assert not accounts(kit, beef("Ada", "unexplained", 1, 4)).food.balanced
    assert not accounts(kit, beef("Ada", "eaten", -1, 1)).food.balanced


def test_the_command_shows_a_mismatch_as_plain_text_and_refuses_what_is_no_run(tmp_path, capsys):
    assert invoke(["accounts", str(tmp_path)]) == 2
    text = "[bold]Hello\x1b[2J. I gave Bo 5 bread."
    facts = numbered([events.Diary(tick=1, actor="Ada", day=1, text=text, author="llm"), pledge("pledged", 1)])
    (tmp_path / "ledger.jsonl").write_text("".join(event.model_dump_json() + "\n" for event in facts))

    def printed(*options):
        with contextlib.suppress(SystemExit):
            invoke(["accounts", str(tmp_path), *options])
        return capsys.readouterr().out

    out = printed()
    assert "Mismatch: says gave 5 bread to Bo; the ledger has 0." in out
    assert ("[bold]Hello" in out, "\x1b" in out) == (True, False)
    assert json.loads(printed("--json"))["diaries"]["mismatches"] == {"count": 1, "events": [1]}


def test_a_ledger_that_lost_a_line_or_holds_two_runs_gets_no_accounts(tmp_path, capsys):
    facts = numbered([pledge("pledged", 1), pledge("paid", 1)])
    for damaged, words in (([facts[0], facts[2]], "Lines were lost"), (facts + facts, "a second run")):
        (tmp_path / "ledger.jsonl").write_text("".join(event.model_dump_json() + "\n" for event in damaged))
        assert (invoke(["accounts", str(tmp_path)]), words in capsys.readouterr().err) == (2, True)
