"""The console for a program: one call in and one answer out, per line."""

from collections.abc import AsyncIterator
from typing import Any, TextIO

from pydantic import BaseModel, ConfigDict, ValidationError

from colony.errors import BadInput
from colony.frontends.console.session import ConsoleSession
from colony.frontends.standard_input import check_line
from colony.minds.view import View
from node_bridge.bot.events import Event, Packet
from node_bridge.errors import BridgeError
from primitives.base.outcome import Call, Outcome
from primitives.base.words import printable, quoted

_EXAMPLE = '{"tool": "craft", "args": {"item": "stick"}}'


class JsonRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    tool: str
    args: dict[str, Any] = {}
    who: str | None = None
    id: str | int | None = None


class JsonAnswer(BaseModel):
    """The audit's three lists are null where nothing was audited, and `unaudited` says why.

    `text` is the view as a model reads it.
    """

    id: str | int | None = None
    error: str | None = None
    outcome: Outcome | None = None
    contradictions: list[str] | None = None
    false_failures: list[str] | None = None
    false_blame: list[str] | None = None
    unaudited: tuple[str, ...] = ()
    view: View | None = None
    text: str | None = None
    packets: list[Packet] = []


async def serve(session: ConsoleSession, lines: AsyncIterator[str], wire: TextIO) -> None:
    packets: list[Packet] = []

    def keep(_: str, event: Event) -> None:
        if isinstance(event, Packet):
            packets.append(event)

    session.on_news = keep
    async for line in lines:
        answer = JsonAnswer()
        try:
            try:
                await _carry_out(session, line, answer)
            except BadInput as wrong:
                answer.error = str(wrong)
            answer.view = await session.resident.view()
            answer.text = answer.view.text()
        except BridgeError as gone:
            answer.error = f"Off the server: {gone}"
            raise
        finally:
            answer.packets, packets[:] = list(packets), []
            print(answer.model_dump_json(), file=wire, flush=True)


async def _carry_out(session: ConsoleSession, line: str, answer: JsonAnswer) -> None:
    request = _read(line)
    answer.id = request.id
    if request.who is not None:
        await session.become(request.who)
    if request.tool != "view":
        acted = await session.act(Call(tool=request.tool, args=request.args))
        answer.outcome = acted.outcome
        answer.contradictions = None if acted.contradictions is None else list(acted.contradictions)
        answer.false_failures, answer.false_blame = acted.false_failures, acted.false_blame
        answer.unaudited = acted.unaudited


def _read(line: str) -> JsonRequest:
    check_line(line)
    try:
        return JsonRequest.model_validate_json(line)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        where = f"{quoted(str(error['loc'][0]))}: " if error["loc"] else ""
        raise BadInput(f"{where}{printable(error['msg'])}. A line is one call, such as {_EXAMPLE}.") from None
