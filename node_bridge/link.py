"""The mailbox between Python and the host in the `javascript` bridge's Node process.

No proxy leaves this module and no callback enters Node: only lines of JSON cross, in batches. One thread submits,
one long-polls, and one watches the process, because the bridge itself never notices that Node has died.
"""

import atexit
import functools
import itertools
import json
import os
import queue
import threading
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, Literal

from node_bridge.errors import ShardLost
from node_bridge.runtime import JS, Node, node_environment

Receiver = Callable[[str], None]


class Link:
    def __init__(self, node: Node) -> None:
        self._process, host = _start_host(node)
        self._submit, self._poll = host.submit, host.poll
        self._outbox: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._receivers: dict[int, Receiver] = {}
        self._numbers = itertools.count(1)
        for work in (self._submit_forever, self._poll_forever, self._watch):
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
        self._outbox.put(f"{number} {verb} {json.dumps(payload)}")

    def _submit_forever(self) -> None:
        while True:
            lines = [self._outbox.get()]
            while not self._outbox.empty():
                lines.append(self._outbox.get())
            # A reply that comes after a time-out kills the bridge's thread, so there is none.
            self._submit("\n".join(lines), timeout=None)

    def _poll_forever(self) -> None:
        while True:
            for line in self._poll(timeout=None).split("\n"):
                number, _, mail = line.partition(" ")
                if receiver := self._receivers.get(int(number)):
                    receiver(mail)

    def _watch(self) -> None:
        status = self._process.wait()
        for receiver in list(self._receivers.values()):
            receiver(json.dumps({"exited": f"the bridge's Node process ended with status {status}"}))


@functools.cache
def link_for(node: Node) -> Link:
    """The one link of this process: importing `javascript` starts Node, and that happens once."""
    return Link(node)


def _start_host(node: Node) -> tuple[Any, Any]:
    # The import hands Node the whole environment, and sets FORCE_COLOR in ours.
    ours = dict(os.environ)
    theirs = node_environment() | {"NODE_BIN": str(node.path)}
    os.environ.clear()
    os.environ.update(theirs)
    try:
        import javascript
    finally:
        os.environ.clear()
        os.environ.update(ours)

    loop = javascript.config.event_loop
    atexit.unregister(loop.on_exit)  # It only sleeps, for callbacks, of which we have none.

    def queue_request(number: int, payload: object, timeout: float | None = None) -> threading.Event:
        # The library sends first and then notes that it waits. With two threads, a quick reply could be dropped.
        answered = threading.Event()
        loop.requests[number] = [answered, timeout]
        loop.queue_payload(payload)
        return answered

    loop.queue_request = queue_request
    # It also meets each caller at a barrier, and dies if that takes 5 s, as it can on a busy or suspended machine.
    no_barrier = SimpleNamespace(wait=lambda: None)
    javascript.events.threading = SimpleNamespace(**vars(threading) | {"Barrier": lambda *_, **__: no_barrier})
    # Node's own `require`: the library's would run npm if anything went wrong.
    return javascript.connection.proc, javascript.config.global_jsi._require(str(JS / "host" / "host.js"))
