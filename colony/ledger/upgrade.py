"""Converts the events of a version 1 ledger to version 2. No other code knows how version 1 differs.

Each line is converted by itself, since a resumed run has lines of both versions. A version 1 decision holds its view,
and an action its surroundings, which is how a reader gives them in version 2 as well.
"""

import re
from typing import Any

_STAND_IN = re.compile(r"(?P<name>.*)\((?P<no>no )?fallback: (?P<why>.*)\)", re.DOTALL)
_NOT_AUDITED = (
    "follow",
    "flee",
    "wait",
    "remember",
    "plan",
    "plead",
    "request",
    "accept",
    "pledge",
    "cancel",
    "hand_over",
)


def upgraded(stored: dict[str, Any]) -> dict[str, Any]:
    """A line that is neither a version 1 event nor a valid one stays invalid."""
    match stored:
        case {"kind": "manifest", "minds": dict(minds)} if stored.get("format_version", 1) == 1:
            return {"roster": [{"name": name} for name in minds], **stored}
        case {"kind": "resumed", "manifest": dict(manifest)}:
            return {**stored, "manifest": upgraded({"kind": "manifest", **manifest})}
        case {"kind": "decision", "source": str(source)}:
            return {"origin": _origin(source), **stored}
        case {"kind": "action", "call": {"tool": tool, "args": dict(args)}, "outcome": {"status": "done"}}:
            if tool in _NOT_AUDITED or (tool == "go_to" and args.get("x") is None):
                return {"unaudited": ["release 0.1.0 did not check this tool"], **stored}
    return stored


def _origin(source: str) -> dict[str, str]:
    if stand_in := _STAND_IN.fullmatch(source):
        return {"name": stand_in["name"], "kind": "waiting" if stand_in["no"] else "fallback", "why": stand_in["why"]}
    return {"name": source}
