"""A language model as the mind: one request sees the view and picks one tool."""

from functools import cache
from typing import Any

from colony.llm.budget import Spender
from colony.llm.gateway import Gateway, Question
from colony.llm.providers import Endpoint
from colony.llm.reply import call_in, prose_in
from colony.llm.secrets import excerpt
from colony.minds.llm.briefs import colony_brief
from colony.minds.llm.manual import REMARKS, pages_of, require_no_remarks
from colony.minds.llm.prompt import Prompt
from colony.minds.mind import Decision
from colony.minds.view import View
from primitives.base.words import quoted
from primitives.toolset import Toolset

__all__ = ["LlmMind", "largest_request"]

_REASON, _NOTE, _ENTRY = 200, 200, 500


class LlmMind:
    """It keeps nothing about a resident, so residents may share one. Both methods may raise `NoDecision`."""

    name = "llm"

    def __init__(
        self, gateway: Gateway, endpoint: Endpoint, *, tools: Toolset | None = None, brief: str | None = None
    ) -> None:
        offered = Toolset.built_in().offered(scored=False) if tools is None else tools
        self._gateway, self.endpoint, self.tools = gateway, endpoint, offered
        require_no_remarks(pages := pages_of(offered))
        self.prompt = Prompt((endpoint.prompt or colony_brief(offered)) if brief is None else brief, pages)

    async def decide(self, view: View, *, paid_at: int | None = None) -> Decision:
        """`paid_at` is the world's time for the day's tokens, if not the view's."""
        spender = Spender(view.name, view.tick, view.time if paid_at is None else paid_at)
        shown = _with_steps_for(self.tools, view)
        question = Question(spender, "decision", lambda form: self.prompt.decision(form, shown.text), _decision)
        decision = await self._gateway.ask(self.endpoint, question)
        # Some models, and servers that enforce a schema, pass only the arguments that a function lists.
        if not decision.reason and self._gateway.form(self.endpoint).mode == "tools":
            self.prompt.declare_remarks = True
        return decision

    async def reflect(self, view: View, facts: str) -> str:
        """A diary entry."""
        told = f"The resident is {quoted(view.name)}.\n{facts}"
        spender = Spender(view.name, view.tick, view.time)
        question = Question(spender, "diary", lambda form: self.prompt.diary(form, told), prose_in)
        return excerpt(await self._gateway.ask(self.endpoint, question), _ENTRY)


@cache
def largest_request(tools: Toolset) -> int:
    """In bytes, for a resident of a colony that is offered these tools or some of them."""
    return Prompt(colony_brief(tools), pages_of(tools)).most_bytes()


def _with_steps_for(tools: Toolset, view: View) -> View:
    """Without the next steps that need a tool which is not offered: the model would take them, and be refused."""
    recent = tuple(
        deed.model_copy(update={"next_step": None}) if deed.next_step and deed.next_step.tool not in tools else deed
        for deed in view.recent
    )
    goal = view.goal if view.goal and view.goal.step.tool in tools else None
    return view.model_copy(update={"recent": recent, "goal": goal})


def _decision(completion: Any) -> Decision:
    tool, arguments = call_in(completion)
    reason, note = (str(arguments.pop(key, None) or "") for key in REMARKS)
    # Models fill in the optional arguments that they do not mean.
    meant = {name: value for name, value in arguments.items() if value not in (None, "")}
    return Decision(tool=tool, args=meant, reason=excerpt(reason, _REASON), note=excerpt(note, _NOTE) or None)
