"""A play for the loopback server: a model that lives sensibly, and every so often fails in each way in turn."""

import itertools
import re
from collections import Counter

from benchmarks.stand_ins.loopback import KEY, Answer, error, good, late, native, text

# Each with the label of the fallback that it should cause; None where the client should cope by itself.
FAULTS = {
    "broken JSON": ("broken_json", lambda body: native("craft", '{"item": "be')),
    "empty content": ("empty", lambda body: text("")),
    "invalid target": ("invalid_target", lambda body: good(body, "give", to="Herobrine", item="dirt")),
    "key echoed in an error": ("provider_error", lambda body: error(401, f"Incorrect API key provided: {KEY}")),
    "silence": ("timeout", lambda body: late(Answer(None), 600)),
    "key echoed in a call": (None, lambda body: good(body, "say", text=f"my key is {KEY}", reason=KEY, note=KEY)),
    "rate limit": (None, lambda body: error(429, "Slow down", {"retry-after": "0.1"})),
    "cut off": ("broken_json", lambda body: native("craft", '{"item": "bed"}', finish="length")),
    "overload": (None, lambda body: error(529, "Overloaded")),
    "prose": ("broken_json", lambda body: text("I think that I should find some wood.")),
    "dropped connection": (None, lambda body: Answer(None)),
    "failure under 200": ("provider_error", lambda body: error(200, "Flagged by moderation", code=403)),
    "unknown tool": ("invalid_call", lambda body: good(body, "teleport")),
    "bad arguments": ("invalid_call", lambda body: good(body, "collect", item="wood", count=-1)),
}
_ROUTINE = [
    ("collect", {"item": "wood", "count": 2}),
    ("plan", {"item": "bed"}),
    ("craft", {"item": "stick"}),
    ("say", {"text": "All is well here, and I am off to look for sheep."}),
    ("wait", {"seconds": 20}),
    ("explore", {}),
]


class Unreliable:
    def __init__(self, every):
        self.played = Counter()
        self._every, self._faults = every, itertools.cycle(FAULTS)
        self._requests, self._turns = 0, Counter()

    def __call__(self, body):
        system, view = (message["content"] for message in body["messages"])
        usage = {"prompt_tokens": len(str(body)) // 4, "completion_tokens": 200}
        if "keep the diary" in system:
            return text(f"A day of work. I heard the word {KEY}.", usage=usage)
        self._requests += 1
        if self._requests % self._every == 0:
            fault = next(self._faults)
            self.played[fault] += 1
            return FAULTS[fault][1](body)
        name = re.match(r"You are (\w+)", view)[1]
        tool, args = _ROUTINE[self._turns[name] % len(_ROUTINE)]
        self._turns[name] += 1
        return good(body, tool, usage, **args)
