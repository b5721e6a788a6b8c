"""Tell the maker what one holds, and bring what it asks for on the board."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted.knowledge import do, lately
from colony.minds.scripted.pooling import needs, talk
from colony.minds.view import View


def answer(view: View, call: talk.Call) -> Iterator[Decision]:
    text = talk.answer_to(call, needs.of_use(view.inventory, call.items))
    reply = do("say", f"{call.by} asked", text=text, to=call.by)
    yield talk.Progress("helping", call.second, call.by).noted_with(reply)


def supply(view: View, maker: str) -> Iterator[Decision]:
    jobs = [job for job in view.jobs if job.requester == maker and view.inventory.get(job.item)]
    # A gift goes to whoever walks by, so givers take turns.
    busy = any((each.doing or "").startswith("give ") for each in view.neighbours)
    for job in () if busy and not lately(view, "give", 1) else jobs:
        if job.step and job.step.tool == "go_to":
            yield do("go_to", f"taking {job.item} to {maker}", **job.step.args)
        count = min(view.inventory[job.item], job.count - job.delivered)
        yield do("give", f"job {job.id}, for the goal", to=maker, item=job.item, count=count)
    pooling = any(job.requester == maker for job in view.jobs) or lately(view, "say", 4)
    yield do("wait", f"at hand for {maker}", seconds=2 if pooling else 10)
