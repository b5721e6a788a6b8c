"""One order, and what the server has confirmed of it so far, whichever mind took the steps."""

from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from colony.frontends.companion.owner import Owner
from colony.frontends.companion.several import is_met
from colony.frontends.companion.wishes import Forbidden, Goods, Note, Several, Unclear, Wish
from colony.ledger.events import Acted
from colony.minds.view import View
from colony.resident.thinking import Choice
from node_bridge.types import Cell
from primitives.base.outcome import Call, Outcome, Status
from primitives.runner.outcomes import LOST
from primitives.shared.house_rules import Leave


@dataclass(eq=False)
class Errand:
    text: str
    wish: Wish
    owner: str
    whispered: bool = False
    start: View | None = None
    steps: list[Acted] = field(default_factory=list)
    worn_out: Counter[str] = field(default_factory=Counter)
    trouble: str | None = None
    """Why it has been given up. What was got until then is still handed over."""
    rest: Goods | None = None
    """What is left of it after a long search in vain, for "keep going"."""
    fulfilled: bool = False
    """Calls that were cut short have done all of it between them."""
    aside: str = ""
    """Said after the answer: how far the order in hand has got."""
    postscript: str = ""
    """Said last: what becomes of the standing orders."""
    plain: bool = False
    """No model is asked about it."""
    is_answer: bool = False
    """Words are all that it takes."""
    live: bool = False
    """Somebody is waiting on it, and is kept informed."""
    announced: bool = False
    """It has been taken with a line."""
    begun_as: tuple[str, ...] = ()
    """The owner's earlier lines, if this one answers a question that a model asked about them."""
    overheard: bool = False
    """A model has been shown it while it waits, in case it is only talk."""
    withheld: list[str] = field(default_factory=list)
    """Why each of a model's answers to it was not said."""
    verdict: Status | None = None
    """The status of free words, where the last step does not tell it."""
    friend: Owner | None = None
    """Who gave it, unless the owner did. `owner` is then their name."""
    leave: Leave | None = None
    """What the owner has allowed it to alter."""
    pin: Callable[[], Awaitable[None]] | None = None
    """Makes a plain call of a wish that points, or else sets `trouble`."""
    spot: Cell | None = None
    """Where to stand for the work."""
    origin: View | None = None
    """Where to come back to, if an earlier order has left that walk to this one."""
    goes_on: bool = False
    """It leaves the walk back to the next order."""
    closing: Choice | None = None
    """The report, which waits until the companion is back."""
    worked: int | None = None
    """How many of the steps came before that walk back."""
    lost_at: View | None = None
    """How things stood before its last step, if a lost connection ended that."""
    reply: str = ""
    status: Status = "interrupted"
    """Until it has been answered."""

    @property
    def understood(self) -> bool:
        """By the plain orders, or by a model that acted on it. A rule that it cannot keep is not understood."""
        if isinstance(self.wish, Note):
            return self.wish.understood
        if isinstance(self.wish, Forbidden):
            return bool(self.aside)  # It has called an order off.
        return not isinstance(self.wish, Unclear) or bool(self.steps) or self.verdict not in (None, "refused")

    def close(self, reply: str, view: View) -> None:
        """Its status comes from the outcomes, whatever the `reply` says."""
        self.reply, met = reply, self.met(view)
        if self.worked is not None:
            return  # It was settled before the walk back.
        last = self.steps[-1].outcome.status if self.steps else None
        if isinstance(self.wish, Note) and self.wish.refused:
            self.status = "refused"
        elif met is None:
            self.status = self.verdict or last or ("done" if self.understood else "refused")
        elif met:
            self.status = "done"
        elif last == "interrupted":
            self.status = last
        else:
            own = self.outcomes(self.wish.tool) if isinstance(self.wish, Call) else []
            tries = own or [step.outcome for step in self.steps]  # A look for what it lacked is no try.
            self.status = "refused" if all(each.status == "refused" for each in tries) else "failed"

    def taken_up(self) -> "Errand | None":
        """A fresh one for the `rest`."""
        if self.rest is None:
            return None
        return Errand(self.text, self.rest, self.owner, self.whispered, plain=True, live=self.live, friend=self.friend)

    def calls_off(self, other: "Errand") -> bool:
        """A friend's "don't" touches only that friend's orders."""
        return isinstance(self.wish, Forbidden) and self.wish.covers(other.wish) and self.friend in (None, other.friend)

    def add(self, step: Acted, before: View | None = None) -> None:
        """A step that a lost connection ended was only cut short: the order goes on after the next login."""
        if step.outcome.code in LOST:
            self.lost_at = before
            step = step.model_copy(update={"outcome": step.outcome.model_copy(update={"status": "interrupted"})})
        self.steps.append(step)

    def outcomes(self, tool: str) -> list[Outcome]:
        return [step.outcome for step in self.steps if step.call.tool == tool]

    def given(self, goods: Goods) -> Counter[str]:
        counts: Counter[str] = Counter()
        for effect in (effect for step in self.steps for effect in step.outcome.effects):
            if effect.kind == "gave" and effect.to == (goods.to or self.owner) and effect.what in goods.match.names:
                counts[effect.what or ""] += effect.count or 0
        return counts

    @property
    def handed_over(self) -> Counter[str]:
        """To the one who gave the order."""
        gifts = (each for step in self.steps for each in step.outcome.effects if each.kind == "gave")
        return sum((Counter({e.what or "": e.count or 0}) for e in gifts if e.to == self.owner), Counter[str]())

    @property
    def taken(self) -> Counter[str]:
        """Out of chests."""
        return self._moved("took")

    def _moved(self, kind: str) -> Counter[str]:
        effects = (effect for step in self.steps for effect in step.outcome.effects if effect.kind == kind)
        return sum((Counter({effect.what or "": effect.count or 0}) for effect in effects), Counter[str]())

    def held(self, goods: Goods, view: View) -> Counter[str]:
        """What counts towards the order. Only "get me" and "give me" may be met from what was carried before."""
        counts = _plain(view, goods)
        from_stock = goods.for_owner and not goods.new and goods.only != "stored"
        return counts if from_stock or self.start is None else counts - _plain(self.start, goods)

    def met(self, view: View) -> bool | None:
        """Whether the order has been carried out; None if its words do not say what that would mean."""
        wish = self.wish
        if isinstance(wish, Several):
            return is_met(wish, self.steps, self.start or view, view)
        if isinstance(wish, Call) and wish.tool != "say":
            return self.fulfilled or any(outcome.status == "done" for outcome in self.outcomes(wish.tool))
        if not isinstance(wish, Goods):
            return None
        if wish.count is None:
            return bool(self.given(wish)) and not self.held(wish, view)
        return (self.given(wish) if wish.for_owner else self.held(wish, view)).total() >= wish.count


def _plain(view: View, goods: Goods) -> Counter[str]:
    return +Counter({item: view.inventory.get(item, 0) - view.precious.get(item, 0) for item in goods.match.names})
