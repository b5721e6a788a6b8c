"""Which runs are ranked. A run is left out for what went wrong around a contestant, not for how badly it played."""

from colony.bench.leaderboard.record import CONTROL, Figures, RunRecord

FINISHED = ("completed", "goal_met", "all_dead")
_NOT_ITS_OWN = ("provider_error", "mind_error", "stopped")
# The scenario's aid is on offer to every contestant alike, and scenarios are ranked apart.
_SAME_FOR_ALL = ("aid_offered", "interventions")


def why_left_out(run: RunRecord) -> str | None:
    figures = run.figures
    if run.aborted is not None:
        return f"Aborted: {run.aborted}"
    if figures is None:
        return run.unreadable or "It left no ledger."
    if figures.ended not in FINISHED:
        return f"It did not finish: {figures.ended or 'its ledger has no ending'}."
    control = run.contestant == CONTROL
    if control != (figures.verdict.kind == "no_model"):
        return "A model played in the control." if control else "No model decided."
    if not any(figures.decisions.values()):
        return "Nothing was decided."
    excused = {*_SAME_FOR_ALL, *(["reflex"] if control else [])}
    if _missed_by_itself(figures):
        excused |= {"fallback", "reflex"}
    reasons = [
        _fallback_reason(figures) if check.key == "fallback" else _reason(check.label, check.count, check.of)
        for check in figures.verdict.checks
        if not check.passed and check.key not in excused
    ]
    return f"Invalid verdict. {' '.join(reasons)}" if reasons else None


def _missed_by_itself(figures: Figures) -> bool:
    """Whether the fallback check failed only because the model gave nothing usable, and its residents stood idle."""
    check = next(check for check in figures.verdict.checks if check.key == "fallback")
    others = max(figures.decisions.get("fallback", 0), sum(_missed_by_others(figures).values()))
    return not check.passed and others <= check.limit * (check.of or 0)


def _missed_by_others(figures: Figures) -> dict[str, int]:
    # Otherwise "budget" is the day's allowance of tokens, which is a rule of the game.
    whys = (*_NOT_ITS_OWN, *(["budget"] if figures.out_of_money else []))
    return {why: figures.undecided[why] for why in whys if figures.undecided.get(why)}


def _fallback_reason(figures: Figures) -> str:
    total, missed = sum(figures.decisions.values()), _missed_by_others(figures)
    if stood_in := figures.decisions.get("fallback"):
        return _reason("Decisions by the fallback", stood_in, total)
    return _reason(f"Decisions missed through no fault of the model ({', '.join(missed)})", sum(missed.values()), total)


def _reason(label: str, count: int, of: int | None) -> str:
    return f"{label}: {count:,} of {of:,}." if of else f"{label}: {count:,}."
