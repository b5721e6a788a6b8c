"""How events are stored, and what a reader makes of other versions' lines."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.scribe import made_up_manifest
from colony.analysis.accounts.books import accounts_of
from colony.analysis.score.scorer import score_run
from colony.analysis.score.text import page
from colony.dashboard.digest import digest
from colony.dashboard.replay import Replay
from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.file import NAME, read_ledger
from colony.ledger.line import parse_line
from colony.ledger.surroundings import Moment, Surroundings
from primitives.base.outcome import Effect, call
from tests.live_run import LiveRun

KEPT = Surroundings(start=Moment(tick=10, time=10, at=(0, 64, 0), health=20, food=20))


@pytest.fixture
def run(tmp_path):
    with LiveRun(tmp_path / "run") as run:
        run.join("Ada", "Bo")
        run.act(10, "Ada", call("craft", item="bed", view="mine", kind="manifest"), "missing_items", surroundings=KEPT)
        yield run


def stored(run):
    return [json.loads(line) for line in (run.folder / NAME).read_text().splitlines()]


def rewrite(run, lines):
    (run.folder / NAME).write_text("".join(json.dumps(line) + "\n" for line in lines))


def replayed(run):
    (replay := Replay(run.folder)).catch_up()
    return replay


def test_a_view_and_surroundings_are_stored_once_and_put_back_by_the_reader(run):
    lines = stored(run)
    decision, action = (next(line for line in lines if line["kind"] == kind) for kind in ("decision", "action"))
    assert (decision["view"], lines[decision["view_seq"]]["text"]) == (None, "You are.")
    assert (action["surroundings"], lines[action["surroundings_seq"]]["surroundings"]["start"]["tick"]) == (None, 10)
    decided, acted = read_ledger(run.folder, lambda line: line.kind in ("decision", "action"))
    assert (decided.view, acted.surroundings) == ("You are.", KEPT)
    assert list(replayed(run).index.read([decided.seq, acted.seq], lean=False)) == [decided, acted]


def test_a_lost_view_is_reported_as_damage(run):
    rewrite(run, [line for line in stored(run) if line["kind"] != "view"])
    with pytest.raises(BadInput, match="event 4 needs event 3"):
        list(read_ledger(run.folder))


def test_the_order_of_keys_and_the_spacing_mean_nothing(run):
    before = list(read_ledger(run.folder)), score_run(run.folder), replayed(run).books()
    rewrite(run, [dict(reversed(line.items())) for line in stored(run)])
    assert (list(read_ledger(run.folder)), score_run(run.folder), replayed(run).books()) == before


def test_unknown_kinds_of_event_and_effect_are_kept_and_ignored(run):
    before, lines = (score_run(run.folder), accounts_of(run.folder)), stored(run)
    lines[-1]["outcome"]["effects"] = [{"kind": "bred", "what": "cow"}]
    birth = {"seq": len(lines), "tick": 30, "actor": "Ada", "kind": "adopted", "child": "Cy", "time": "dawn"}
    rewrite(run, [*lines, birth])
    *_, acted, unknown = read_ledger(run.folder)
    assert (acted.outcome.effects, unknown.kind, unknown.stored) == (
        (Effect(kind="bred", what="cow"),),
        "unknown",
        birth,
    )
    assert (score_run(run.folder), accounts_of(run.folder)) == before
    assert digest(replayed(run)).totals["adopted"] == 1


def test_a_known_kind_of_the_wrong_shape_is_still_damage(run):
    rewrite(run, [*stored(run), {"seq": 7, "tick": 30, "kind": "ate"}])
    with pytest.raises(BadInput, match="line 8 is not a ledger event: Field required"):
        list(read_ledger(run.folder))


def test_a_dimension_is_written_only_outside_the_overworld(run):
    run(events.Slept(tick=40, actor="Ada"), events.Slept(tick=40, actor="Bo", dimension="the_nether"))
    assert [line.get("dimension") for line in stored(run)[-2:]] == [None, "the_nether"]
    assert [event.dimension for event in read_ledger(run.folder)][-2:] == ["overworld", "the_nether"]


def test_joining_makes_no_founder(run):
    run(events.Joined(tick=40, actor="Cy", time=40, position=(0, 64, 0)))
    score = score_run(run.folder)
    assert (score.founders, score.alive, [each.name for each in score.profiles]) == (2, 3, ["Ada", "Bo", "Cy"])
    assert "3 of 3 residents alive" in page(score).renderables[0].plain


def test_a_minds_name_cannot_pass_for_a_fallback(run):
    origin = events.Origin(name="mine(fallback: none)")
    run(events.Decided(tick=40, actor="Ada", origin=origin, call=call("wait"), reason="", view=None))
    assert next(check.count for check in score_run(run.folder).verdict.checks if check.key == "fallback") == 0


NAMES = st.text("ab (", min_size=1, max_size=6)


@given(NAMES, st.sampled_from(["direct", "fallback", "waiting"]), NAMES)
def test_the_source_of_a_version_1_decision_becomes_its_origin(name, kind, why):
    origin = events.Origin(name=name, kind=kind, why=None if kind == "direct" else why)
    old = {"tick": 1, "kind": "decision", "source": str(origin), "call": {"tool": "eat"}, "reason": "", "view": "V"}
    decided = parse_line(NAME, 0, json.dumps(old).encode() + b"\n")
    assert (decided.origin, decided.source, decided.view) == (origin, old["source"], "V")


def test_the_founders_of_a_version_1_manifest_are_those_with_minds():
    old = made_up_manifest(["Ada", "Bo"], format_version=1).model_dump_json(exclude={"roster"})
    assert parse_line(NAME, 0, old.encode() + b"\n").founders == ["Ada", "Bo"]
