"""Each request that a run made of a model, as a chat: its messages, the reply, and what came of the call."""

import bisect
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.file import read_ledger
from colony.llm.transcript import NAME, Prefix, Reply, Request, read_transcript
from colony.llm.wire import found

_KINDS = {"manifest", "resumed", "decision", "action", "undecided"}


class _Sequels:
    """What the ledger says followed each request."""

    def __init__(self, run: Path) -> None:
        self._answers: dict[str | None, list[events.Decided | events.Undecided]] = defaultdict(list)
        self._outcomes: dict[int | None, dict[str, Any]] = {}
        self._resumes: list[events.Resumed] = []
        for event in read_ledger(run, lambda line: line.kind in _KINDS, lean=True):
            match event:
                case events.Resumed():
                    self._resumes.append(event)
                case events.Undecided() | events.Decided(cause=None):
                    self._answers[event.actor].append(event)
                case events.Acted():
                    told = event.outcome.model_dump(include={"status", "code", "fault", "message", "ticks"})
                    self._outcomes[event.cause] = {
                        "event": event.seq,
                        **told,
                        "false_success": bool(event.contradictions),
                    }

    def of(self, request: Request, reply: Reply | None) -> dict[str, Any]:
        """`result` is the outcome's status, or else one word for why there is none."""
        if request.actor is None:
            return {"result": "trial"}
        if reply is None:
            return {"result": "cut_off"}
        if reply.error:
            return {"result": reply.error}
        resume = next((each for each in self._resumes if each.seq >= request.events), None)
        if resume and resume.saved_seq + 1 < request.events:
            return {"result": "undone"}
        if request.purpose != "decision":
            return {"result": "written"}
        answers = self._answers[request.actor]
        place = bisect.bisect_left(answers, request.events, key=lambda each: each.seq)
        answer = answers[place] if place < len(answers) else None
        if answer is None or (resume and answer.seq > resume.seq):
            return {"result": "undone" if resume else "cut_off"}
        if isinstance(answer, events.Undecided):
            return {"result": answer.why, "event": answer.seq, "detail": answer.detail}
        outcome = self._outcomes.get(answer.seq)
        result = outcome["status"] if outcome else "cut_off"
        return {"result": result, "event": answer.seq, "call": answer.call.model_dump(), "outcome": outcome}


def chats(run: Path) -> Iterator[dict[str, Any]]:
    """In the order of their replies, and then those that got none."""
    sequels, prefixes, waiting = _Sequels(run), dict[str, dict[str, Any]](), dict[str, Request]()

    def chat(request: Request, reply: Reply | None) -> dict[str, Any]:
        if not isinstance(found(prefixes.get(request.prefix), "messages"), list):
            raise BadInput(f"{run / NAME} is damaged: the first part of request {request.id} is missing.")
        return _chat(prefixes[request.prefix], request, reply) | sequels.of(request, reply)

    for line in read_transcript(run):
        if isinstance(line, Prefix):
            prefixes[line.id] = line.body
        elif isinstance(line, Request):
            waiting[line.id] = line
        elif request := waiting.pop(line.id, None):
            yield chat(request, line)
    for request in waiting.values():
        yield chat(request, None)


def _chat(prefix: dict[str, Any], request: Request, reply: Reply | None) -> dict[str, Any]:
    settings = dict(prefix)
    messages = [*map(_plain, settings.pop("messages")), request.message]
    if isinstance(said := found(reply and reply.body, "choices", 0, "message"), dict):
        calls = {"tool_calls": said["tool_calls"]} if said.get("tool_calls") else {}
        messages.append({"role": "assistant", "content": said.get("content"), **calls})
    tools = {"tools": settings.pop("tools")} if "tools" in settings else {}
    return {
        "messages": messages,
        **tools,
        "resident": request.actor,
        "tick": request.tick,
        "purpose": request.purpose,
        "model": settings.pop("model", None),
        "settings": settings,
        "reply": reply and {"status": reply.status, "seconds": reply.seconds, "body": reply.body},
    }


def _plain(message: Any) -> Any:
    """Without the block that only carries a provider's mark for its cache."""
    text = found(message, "content", 0, "text")
    return message if text is None else message | {"content": text}


def for_training(chat: dict[str, Any]) -> dict[str, Any] | None:
    """Only the keys that fine-tuning services take. None if the model said nothing."""
    if found(chat["messages"][-1], "role") != "assistant":
        return None
    return {key: chat[key] for key in ("messages", "tools") if key in chat}
