"""What `colony why` counts as a failure, and which comes first."""

from colony.analysis.why.overview import fold
from colony.ledger import events
from primitives.base.outcome import Effect, Outcome, call


def acted(tool, status, code, fault, *effects, contradictions=None):
    effects = tuple(Effect(kind=kind) for kind in effects)
    outcome = Outcome(
        status=status, code=code, fault=fault, message="", next_step=None, effects=effects, log=(), ticks=9
    )
    return events.Acted(tick=1, actor="Ada", call=call(tool), outcome=outcome, contradictions=contradictions)


def test_an_instalment_of_any_building_work_is_no_failure_and_calls_that_achieved_nothing_come_first():
    instalment = ("partial", "missing_items", "world", "placed")
    overview = fold(
        [
            *[acted("raise_barn", *instalment)] * 9,
            *[acted("collect", "partial", "missing_items", "mind", "placed", "gained")] * 5,
            *[acted("raise_barn", "refused", "missing_items", "world")] * 2,
            acted("raise_barn", *instalment, contradictions=["nothing was placed"]),
        ]
    )
    assert (overview.instalments, overview.failures) == ({"raise_barn": 9}, 8)
    assert [(each.tool, each.code, each.count, each.repeats) for each in overview.groups] == [
        ("raise_barn", "false_success", 1, 0),
        ("raise_barn", "missing_items", 2, 1),
        ("collect", "missing_items", 5, 0),
    ]
