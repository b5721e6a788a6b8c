"""An OpenAI-compatible server on loopback that stands in for a paid model, faults and all.

A play takes a request's body and gives an `Answer`.
"""

import contextlib
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MODEL = "test/model"
KEY = "sk-test-5f0c1d2e3a4b69788796a5b4c3d2e1f0"
USAGE = {"prompt_tokens": 2000, "completion_tokens": 50}


@dataclass
class Answer:
    """With `body` None, the connection is closed without a word."""

    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0


def completion(message, finish="stop", usage=USAGE):
    return Answer({"choices": [{"message": {"role": "assistant", **message}, "finish_reason": finish}], "usage": usage})


def text(content, **more):
    return completion({"content": content}, **more)


def native(name, arguments, **more):
    calls = [{"id": "1", "type": "function", "function": {"name": name, "arguments": arguments}}]
    return completion({"content": None, "tool_calls": calls}, **{"finish": "tool_calls", **more})


def error(status, message, headers=None, **details):
    return Answer({"error": {"message": message, **details}}, status, headers or {})


def mode_of(body):
    return "tools" if "tools" in body else "schema" if "response_format" in body else "json"


def good(body, tool="wait", usage=USAGE, reason="resting", **args):
    """A proper call in the request's mode."""
    args = args or ({"seconds": 5} if tool == "wait" else {})
    if mode_of(body) == "tools":
        return native(tool, json.dumps({"reason": reason, **args}), usage=usage)
    return text(json.dumps({"reason": reason, "call": {"tool": tool, "args": args}}), usage=usage)


def late(answer, seconds):
    return Answer(answer.body, answer.status, answer.headers, seconds)


class Loopback:
    def __init__(self):
        self.play = good
        self.script = []
        """Answers to give, in order, before `play` takes over."""
        self.routes = {"/v1/models": Answer({"object": "list", "data": [{"id": MODEL}, {"id": "other/thing"}]})}
        self.key = None
        self.raw, self.paths, self.authorizations = [], [], []
        self.under_way = self.most_at_once = 0
        self._lock, self._closing = threading.Lock(), threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.loopback = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    @property
    def requests(self):
        return [json.loads(raw) for raw in self.raw]

    def close(self):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def answer(self, path, authorization, raw):
        with self._lock:
            self.paths.append(path)
            self.authorizations.append(authorization)
            if self.key and authorization != f"Bearer {self.key}":
                return error(401, f"Incorrect API key provided: {authorization}")
            if path != "/v1/chat/completions":
                return self.routes.get(path) or error(404, "Not found")
            self.raw.append(raw)
            answer = self.script.pop(0) if self.script else self.play(json.loads(raw))
            self.under_way += 1
            self.most_at_once = max(self.most_at_once, self.under_way)
        self._closing.wait(answer.delay)
        with self._lock:
            self.under_way -= 1
        return answer


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        length = int(self.headers.get("content-length", 0))
        with contextlib.suppress(ConnectionError):
            raw = self.rfile.read(length)
            if len(raw) < length:
                return
            answer = self.server.loopback.answer(self.path, self.headers.get("authorization"), raw)
            if answer.body is None:
                return
            payload = (answer.body if isinstance(answer.body, str) else json.dumps(answer.body)).encode()
            self.send_response(answer.status)
            for name, value in {"content-length": str(len(payload)), **answer.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(payload)

    do_POST = do_GET

    def log_message(self, *_):
        pass
