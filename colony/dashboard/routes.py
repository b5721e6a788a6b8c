"""The page's files, and the routes that `models` lists."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from colony.dashboard.guard import guarded, refusal
from colony.dashboard.models import Lines, Story
from colony.dashboard.replay import NoSuchEvent, Replay
from colony.errors import BadInput
from colony.ledger.events import Event
from primitives.base.words import clipped

STATIC = Path(__file__).parent / "static"
MOST_LINES = 500
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_KINDS = tuple(sort.model_fields["kind"].default for sort in get_args(Event))
_LISTED = [kind for kind in _KINDS if kind not in ("view", "surroundings")]
"""The two that only explain another event must be asked for by name."""

_Number = Annotated[int, Field(ge=0, lt=10**15)]
_Seq = Annotated[int, Field(ge=-1, lt=10**15)]
_Commas = BeforeValidator(lambda text: text.split(",") if text else [])


class _Query(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _At(_Query):
    tick: _Number | None = None


class _After(_Query):
    after: _Seq = -1


class _One(_Query):
    seq: _Number


class _Which(_Query):
    seqs: Annotated[list[_Number], Field(max_length=MOST_LINES), _Commas] | None = None
    kind: Annotated[list[Literal[_KINDS]], _Commas] = _LISTED  # type: ignore[valid-type]
    actor: str | None = None
    until: _Seq | None = None
    limit: Annotated[int, Field(ge=1, le=MOST_LINES)] = 50


_Answer = Callable[[Any], BaseModel | str]


class Routes:
    """Each question is answered in a thread, one at a time, so the page's files are served while a ledger is read."""

    def __init__(self, replay: Replay) -> None:
        self._replay, self._turn = replay, threading.Lock()
        self._read = False
        self.told_the_end = threading.Event()

    def questions(self) -> dict[str, tuple[type[_Query], _Answer]]:
        replay = self._replay
        return {
            "story": (_Query, lambda _: self._story()),
            "frame": (_At, lambda asked: replay.frame(asked.tick)),
            "books": (_At, lambda asked: replay.books(asked.tick)),
            "terrain": (_After, lambda asked: replay.terrain(asked.after)),
            "events": (_Which, self._lines),
            "why": (_One, lambda asked: replay.why(asked.seq)),
        }

    def app(self) -> ASGIApp:
        routes = [self._route(name, *question) for name, question in self.questions().items()]
        return guarded(Starlette(routes=[*routes, Route("/{name:path}", _file)]))

    def read_ahead(self) -> None:
        with self._turn:
            self._catch_up()

    def _catch_up(self) -> None:
        self._read = False
        self._replay.catch_up()
        self._read = True

    def _story(self) -> Story:
        self._catch_up()
        story = self._replay.story()
        if story.ended:
            self.told_the_end.set()
        return story

    def _lines(self, asked: _Which) -> Lines:
        if asked.seqs is not None:
            return self._replay.lines(asked.seqs)
        return self._replay.latest(asked.kind, asked.actor, asked.until, asked.limit)

    def _route(self, name: str, query: type[_Query], answer: _Answer) -> Route:
        def endpoint(request: Request) -> Response:
            try:
                asked = query.model_validate(dict(request.query_params))
            except ValidationError as invalid:
                return refusal(400, _complaint(invalid.errors()[0]))
            try:
                with self._turn:
                    if not self._read:
                        self._catch_up()
                    found = answer(asked)
                    body = found if isinstance(found, str) else found.model_dump_json()
            except NoSuchEvent as missing:
                return refusal(404, str(missing))
            except BadInput as unreadable:
                return refusal(409, str(unreadable).encode(errors="replace").decode())
            return Response(body, media_type="application/json")

        return Route(f"/api/{name}", endpoint)


def _complaint(error: Any) -> str:
    what = "there is no such parameter" if error["type"] == "extra_forbidden" else error["msg"]
    return f"{clipped(str(error['loc'][0]), 40)}: {what}."


def _file(request: Request) -> Response:
    """The name is only looked up among those that exist, and never joined to a path."""
    files = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*") if path.suffix in _TYPES}
    if path := files.get(request.path_params["name"] or "index.html"):
        return FileResponse(path, media_type=_TYPES[path.suffix])
    return refusal(404, "There is no such page.")
