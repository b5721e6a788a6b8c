"""The mailbox between Python and the host in the `javascript` bridge's Node process.

No proxy leaves this module and no callback enters Node: only JSON crosses, in batches, by calls of the host's
`exchange`. The library would pass each call through three more threads, which costs more than most calls do. So ours
are written by the caller, and their answers are taken on the thread that reads them. A thread of our own watches the
process, because the bridge itself never notices that Node has died.
"""

import asyncio
import atexit
import itertools
import json
import threading
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, Literal

from node_bridge.errors import ShardLost
from node_bridge.process.javascript_import import import_javascript
from node_bridge.process.runtime import JS, Node, Progress, Runtime, ensure_runtime

Receiver = Callable[[str], None]
# The bridge numbers its own requests from 1.
_OURS = -1
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Link:
    def __init__(self, node: Node) -> None:
        self._receivers: dict[int, Receiver] = {}
        self._numbers = itertools.count(1)
        self._counting = threading.Lock()
        self._unanswered = 0
        self._none_waits = threading.Semaphore()
        self._connection, self._host = _start_host(node, self._take)
        self._process = self._connection.proc
        for work in (self._keep_asking, self._watch):
            threading.Thread(target=work, name=f"link{work.__name__}", daemon=True).start()

    def open(self, receiver: Receiver) -> int:
        """A new shard's number. Its mail is handed to `receiver`, on another thread."""
        number = next(self._numbers)
        self._receivers[number] = receiver
        if self._process.poll() is not None:
            raise ShardLost("The bridge's Node process has ended, and cannot be started twice. Start Python again.")
        return number

    def close(self, number: int) -> None:
        self._receivers.pop(number, None)

    def send(self, number: int, verb: Literal["start", "post", "kill"], payload: object = None) -> None:
        self._exchange([number, verb, _encode(payload)])

    def _exchange(self, *order: object) -> None:
        with self._counting:
            self._unanswered += 1
        request = {"r": _OURS, "action": "call", "ffid": self._host.ffid, "key": "exchange", "args": order}
        self._connection.writeAll([_encode(request)])

    def _take(self, lines: str) -> None:
        with self._counting:
            self._unanswered -= 1
            if not self._unanswered:
                self._none_waits.release()
        for line in lines.split("\n") if lines else ():
            number, _, mail = line.partition(" ")
            if receiver := self._receivers.get(int(number)):
                receiver(mail)

    def _keep_asking(self) -> None:
        """Mail needs a call to answer. The reader cannot make it: Node may be waiting to be read before it reads."""
        while self._none_waits.acquire():
            self._exchange()

    def _watch(self) -> None:
        status = self._process.wait()
        for receiver in list(self._receivers.values()):
            receiver(json.dumps({"exited": f"the bridge's Node process ended with status {status}"}))


_link: Link | None = None
_starting = threading.Lock()


def link_for(node: Node) -> Link:
    """The one link of this process: importing `javascript` starts Node, and that happens once."""
    global _link
    with _starting:
        _link = _link or Link(node)
    return _link


async def start_bridge(progress: Progress) -> Runtime:
    """Installs what is missing and starts Node, on a thread, so that the caller's event loop goes on meanwhile."""

    def start() -> Runtime:
        runtime = ensure_runtime(progress)
        link_for(runtime.node)
        return runtime

    return await asyncio.to_thread(start)


def _start_host(node: Node, take: Callable[[str], None]) -> tuple[Any, Any]:
    javascript = import_javascript(node)
    atexit.unregister(javascript.config.event_loop.on_exit)  # It only sleeps, for callbacks, of which we have none.

    connection = javascript.connection
    read = connection.readComItem

    def read_theirs(stream: object) -> object:
        item = read(stream)
        if item and item["r"] == _OURS:
            take(item["val"])
            return None
        return item

    connection.readComItem = read_theirs
    # The library meets each caller at a barrier, and dies if that takes 5 s, as it can on a busy or suspended machine.
    no_barrier = SimpleNamespace(wait=lambda: None)
    javascript.events.threading = SimpleNamespace(**vars(threading) | {"Barrier": lambda *_, **__: no_barrier})
    # Node's own `require`: the library's would run npm if anything went wrong.
    return connection, javascript.config.global_jsi._require(str(JS / "host" / "host.js"))
