"""What the routes say of ledgers written for the purpose."""

import json
import os

import psutil
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.big_ledger import write_ledger
from colony.analysis.accounts.books import accounts_of
from colony.analysis.score.scorer import score_run
from colony.analysis.why.event import explain
from colony.dashboard import second_process
from colony.dashboard.chart import Layer
from colony.dashboard.checkpoints import MOST_CLOSINGS
from colony.dashboard.replay import Replay
from colony.ledger import events
from colony.ledger.file import NAME
from colony.ledger.surroundings import Moment, Surroundings
from colony.ledger.tiles import Column, pack
from primitives.base.outcome import call

LAGS = (("Ada", 0), ("Bo", 30))


def gathered(tick, who, held):
    changes, inventory = {"oak_log": 1}, {"oak_log": held}
    return events.Items(tick=tick, actor=who, reason="gathered", source="oak_log", changes=changes, inventory=inventory)


def said(tick, who, text):
    return events.Speech(tick=tick, actor=who, text=text, to=None)


def test_a_frame_shows_each_resident_and_mob_as_at_that_tick(write, ask):
    moved = write(events.Whereabouts(tick=100, actor="Ada", time=100, position=(5, 64, 5)))
    write(gathered(110, "Ada", 1), events.Mobs(tick=110, time=110, animals={}, monsters={"zombie": [(7, 1, 64, 2)]}))
    write.act(120, "Ada", call("eat"), "not_hungry", message="You are full.", reason="why not")
    write(events.Slept(tick=200, actor="Ada"), events.Disconnection(tick=200, actor="Bo", reason="Kicked"))
    write(events.Mobs(tick=290, time=290, animals={}, monsters={}))
    write(events.Death(tick=300, actor="Ada", damage="mob_attack", message="Ada was slain"))
    write(events.Disconnection(tick=301, actor="Ada", reason="Game over"))
    write(events.Joined(tick=302, actor="Bo", time=302, position=(9, 64, 9)))

    assert ask("frame", tick=0)["residents"] == []
    assert ask("frame", tick=99)["residents"][0]["position"] == [0, 64, 0]
    frame = ask("frame", tick=150)
    ada = frame["residents"][0]
    assert (ada["position"], ada["inventory"], ada["seqs"]["position"]) == ([5, 64, 5], {"oak_log": 1}, moved)
    assert (ada["doing"], ada["reason"], ada["outcome"]) == ("eat()", "why not", "You are full.")
    assert frame["mobs"] == [{"id": 7, "kind": "zombie", "at": [1, 64, 2], "hostile": True}]
    assert [card["state"] for card in ask("frame", tick=250)["residents"]] == ["asleep", "away"]
    last = ask("frame")
    assert [card["state"] for card in last["residents"]] == ["dead", "alive"]
    assert (last["residents"][0]["doing"], last["mobs"]) == ("Ada was slain", [])


def test_the_clock_jumps_where_a_night_was_slept_through(write, ask):
    for tick in range(100, 30_000, 100):
        slept = 11_000 * (tick >= 13_000) + 11_000 * (tick >= 26_000)
        write(events.Whereabouts(tick=tick, actor="Ada", time=tick + slept, position=(0, 64, 0)))
    assert ask("story")["clock"] == [[1, 1], [13_000, 24_000], [26_000, 48_000]]
    assert [ask("frame", tick=tick)["time"] for tick in (12_999, 13_050)] == [12_999, 24_050]


def test_books_followed_live_equal_those_read_afterwards_and_the_score(write, ask):
    for number in range(1, 400):
        write(gathered(number * 100, "Ada", number))
        if number % 57 == 0:
            assert ask("story")["last_tick"] == number * 100
    series = ask("story")["series"]
    assert MOST_CLOSINGS / 2 <= len(series) <= MOST_CLOSINGS + 1
    assert ask("books")["score"] == score_run(write.folder).model_dump(mode="json")
    coins = series[-1]["gdp"] // 399
    assert coins > 0 and [each["gdp"] for each in series] == [coins * (each["tick"] // 100) for each in series]
    assert ask("books", tick=series[5]["tick"] + 1)["score"]["gdp"]["total"] == series[5]["gdp"]

    copy = write.folder / "copy"
    copy.write_bytes((write.folder / NAME).read_bytes())
    copy.replace(write.folder / NAME)
    assert ask("story")["series"] == series


def test_a_big_ledger_read_with_a_second_process_comes_out_the_same(tmp_path, monkeypatch):
    write_ledger(tmp_path, 2000)
    alone = Replay(tmp_path)
    monkeypatch.setattr(second_process, "BIG_BYTES", 0)
    others = set(psutil.Process().children())
    helped = Replay(tmp_path)
    (helper,) = set(psutil.Process().children()) - others
    for replay in (alone, helped):
        replay.catch_up()
    assert helped.checkpoints.all == alone.checkpoints.all
    books = json.loads(helped.books())
    assert books["score"] == score_run(tmp_path).model_dump(mode="json") and books["score"]["gdp"]["total"] > 0
    assert books["accounts"]["food"] == accounts_of(tmp_path).food.model_dump(mode="json")
    del helped, replay
    assert not helper.is_running()


def test_the_score_sees_each_dawn_though_it_is_spared_the_other_positions(write, ask):
    for tick in range(23_900, 24_100, 20):
        write(*(events.Whereabouts(tick=tick, actor=who, time=tick - lag, position=(0, 64, 0)) for who, lag in LAGS))
    score = ask("books")["score"]
    assert score["stage"] == 1 and score == score_run(write.folder).model_dump(mode="json")


def test_a_torn_line_waits_for_its_end_and_silence_is_a_stop(write, ask):
    line = said(5, "Bo", "hello").model_copy(update={"seq": 3}).model_dump_json().encode() + b"\n"
    write.file.write(line[:40])
    story = ask("story")
    assert (story["last_seq"], story["state"]) == (2, "running")
    write.file.write(line[40:])
    os.utime(write.folder / NAME, (0, 0))
    story = ask("story")
    assert (story["last_seq"], story["state"]) == (3, "stopped")
    assert ask("events", seqs=3)["lines"][0]["text"] == "hello"


def test_what_a_resume_undid_is_gone_from_everything(write, ask):
    saved = write(gathered(100, "Ada", 1))
    write(gathered(200, "Ada", 2), said(200, "Ada", "undone"))
    died = write(events.Death(tick=900, actor="Bo", damage="fall", message="Bo fell"))
    write(events.Ended(tick=900, why="crashed", cpu_seconds=None))
    before = ask("story")
    write(
        events.Resumed(tick=100, saved_seq=saved, undone_cost_usd=0, manifest=write.manifest), said(150, "Bo", "kept")
    )
    story = ask("story")
    assert before["state"] == "ended" and story["edition"] != before["edition"]
    assert (story["state"], story["last_tick"]) == ("running", 150)
    assert [mark["kind"] for mark in story["marks"] if mark["kind"] != "stage"] == ["resumed"]
    assert ask("books")["score"] == score_run(write.folder).model_dump(mode="json")
    assert [(card["state"], card["inventory"]) for card in ask("frame")["residents"]] == [
        ("alive", {"oak_log": 1}),
        ("alive", {}),
    ]
    assert [line["text"] for line in ask("events", kind="speech")["lines"]] == ["kept"]
    assert "a resume undid it" in ask.get(f"api/why?seq={died}").json()["error"]


def test_repeats_fold_though_others_speak_between(write, ask):
    for tick in range(100, 1100, 100):
        last = write(said(tick, "Ada", "Zombies!"), said(tick, "Bo", f"It is {tick}"))
    write(said(20_000, "Ada", "Zombies!"))
    found = ask("events", kind="speech", actor="Ada")
    assert (found["total"], [line["times"] for line in found["lines"]]) == (11, [10, 1])
    lines = ask("events", kind="speech", until=last, limit=3)["lines"]
    assert [(line["text"], line["times"]) for line in lines] == [("It is 900", 1), ("Zombies!", 10), ("It is 1000", 1)]


def test_a_failure_and_a_starvation_open_into_what_why_says(write, ask):
    write(events.Items(tick=5, actor="Bo", reason="kit", changes={"bread": 2}, inventory={"bread": 2}))
    start = Moment(tick=10, time=10, at=(0, 64, 0), health=20, food=0)
    failed = write.act(10, "Ada", call("craft", item="bed"), "missing_items", surroundings=Surroundings(start=start))
    write(events.Diary(tick=40, actor="Ada", day=1, text="No wool.", author="llm"))
    died = write(events.Death(tick=50, actor="Ada", damage="starve", message="Ada starved to death"))
    failures = ask("books")["failures"]
    assert (failures["groups"][0]["events"], failures["deaths"][0]["event"]) == ([failed], died)
    for seq in (failed - 2, failed - 1, failed, died):
        assert ask("why", seq=seq)["detail"] == explain(write.folder, seq).model_dump(mode="json")
    assert "Sharing: Bo carried bread" in ask("why", seq=died)["text"]
    assert {line["kind"] for line in ask("events")["lines"]} & {"decision", "view", "surroundings"} == {"decision"}


def test_a_job_waits_for_a_worker_then_for_goods_then_for_its_reward(write, ask):
    def job(change, worker=None, **rest):
        about = {"job": 1, "requester": "Ada", "item": "log", "count": 4}
        return events.JobChanged(tick=9, actor=worker or "Ada", change=change, worker=worker, **about, **rest)

    def pledge(change, to=None):
        return events.PledgeChanged(
            tick=9, actor="Ada", pledge=1, job=1, change=change, by="Ada", item="bread", count=2, to=to
        )

    def after(*happenings):
        write(*happenings)
        ask("story")
        (shown,) = ask("books")["jobs"]
        return shown["state"], shown["rewards"], shown["step"]

    bread = {"bread": 2}
    assert after(job("requested"), pledge("pledged")) == ("open", bread, "Nobody has accepted it.")
    supplied = job("supplied", "Bo", suppliers={"Bo": 1}, moved=1)
    assert after(job("accepted", "Bo"), supplied) == ("accepted", bread, "Bo has to bring Ada 3 log.")
    delivered = job("delivered", "Bo", suppliers={"Bo": 4})
    assert after(delivered, pledge("owed", "Bo")) == ("delivered", bread, "Ada has to pay Bo 2 bread.")
    assert after(pledge("paid", "Bo")) == ("delivered", bread, "")


def test_the_map_is_sent_once_and_then_only_what_is_new(write, ask):
    base, palette, data = pack([Column("stone", 63, 0)] * 256)
    write(events.Tile(tick=2, chunk=(0, 0), base=base, palette=palette, data=data))
    write(events.BlockChanged(tick=3, actor="Ada", change="broke", block="stone", at=(1, 63, 1)))
    write(events.BlockChanged(tick=4, actor="Ada", change="placed", block="torch", at=(2, 64, 2)))
    first = ask("terrain")
    assert ([tile["chunk"] for tile in first["tiles"]], first["changes"]) == ([[0, 0]], [[4, [2, 64, 2], "torch"]])
    write(events.BlockChanged(tick=8, change="destroyed", block="torch", at=(2, 64, 2)))
    write(events.Surface(tick=9, columns=[(2, 2, "dirt", 61, 0)]))
    ask("story")
    news = ask("terrain", after=first["last_seq"])
    assert (news["tiles"], news["changes"], news["patches"]) == (
        [],
        [[8, [2, 64, 2], None]],
        [[9, 2, 2, "dirt", 61, 0]],
    )


@given(st.lists(st.integers(0, 5), max_size=80))
def test_a_thinned_map_ends_as_the_whole_one_does(places):
    layer = Layer(exact=4, most=10)
    states = [(place, seq) for seq, place in enumerate(places)]
    for place, seq in states:
        layer.add(seq, place, (place, seq))
    kept = layer.after(-1)
    assert len(kept) <= 10 and dict(kept) == dict(states)
    assert set(states[layer.thinned_until + 1 :]) <= set(kept)
