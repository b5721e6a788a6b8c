"""The job board as one resident sees it."""

from collections.abc import Sequence

from colony.minds.view import Debt, Job, Leftover, Reward
from colony.resident.colony_state import ColonyState
from node_bridge.bot.senses import Senses
from primitives.base.outcome import Call, call
from primitives.knowledge.job_advice import bring, next_step
from primitives.shared.board import jobs as kept
from primitives.shared.sites import Sites
from primitives.steps.furnaces import left_behind


def jobs_for(name: str, state: ColonyState, sites: Sites, senses: Senses, near: Sequence[str]) -> tuple[Job, ...]:
    """`senses` are without what is pledged. `near` is what can be gathered close by."""
    board = state.board
    left = left_behind(sites, state.claims, name, senses)

    def step(job: kept.Job) -> Call | str:
        if job.worker not in (None, name):
            return f"{job.worker} is {'on it' if job.worker in board.present else 'away'}"
        if job.requester == name:
            return "nobody has accepted it"
        return next_step(board, state.book, sites, left, job, senses, near)

    def shown(job: kept.Job, way: Call | str) -> Job:
        return Job(
            **job.model_dump(include={"id", "requester", "item", "count", "worker"}),
            delivered=job.count - job.remaining,
            rewards=tuple(Reward(by=p.by, item=p.item, count=p.count) for p in board.pledges if p.job == job.id),
            seconds=max(0, senses.tick - job.since) // 20,
            step=way if isinstance(way, Call) else None,
            blocker="" if isinstance(way, Call) else way,
        )

    ordered = sorted(board.jobs.values(), key=lambda j: (j.worker != name, j.requester != name, j.worker is not None))
    return tuple(shown(job, step(job)) for job in ordered)


def debts_for(name: str, state: ColonyState, senses: Senses) -> tuple[Debt, ...]:
    """The viewer's own first, then what they are owed, then everybody else's."""
    board = state.board
    return tuple(
        Debt(
            **debt.model_dump(include={"job", "by", "to", "item", "count"}),
            seconds=max(0, senses.tick - debt.since) // 20,
            step=bring(board, senses, debt.to, debt.item, debt.count) if debt.by == name else None,
        )
        for debt in sorted(board.pledges, key=lambda debt: (debt.by != name, debt.to != name))
        if debt.to
    )


def leftovers_for(name: str, state: ColonyState, sites: Sites, senses: Senses) -> tuple[Leftover, ...]:
    return tuple(
        Leftover(
            cook=batch.cook,
            item=batch.result,
            count=batch.count,
            distance=round(senses.distance(batch.cell)),
            step=call("smelt", item=batch.result, count=batch.count),
        )
        for batch in left_behind(sites, state.claims, name, senses)
    )
