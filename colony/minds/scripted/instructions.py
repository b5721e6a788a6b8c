"""Passes on what it knows that another must do, and does what it is told that it must.

It understands two sentences: "Bo must place red_wool at 1,64,2" and "Bo must stand over 1,60,2". It takes them from its
briefing and its news and, where the scenario has a goal, from the chat of its fellow residents.
"""

import re
from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted.knowledge import do
from colony.minds.view import View

_NUMBER = r"-?[0-9]{1,7}"
_INSTRUCTION = re.compile(
    rf"\b(?P<who>\w{{1,16}}) must (?:place (?P<item>\w{{1,64}}) at|stand over) "
    rf"(?P<x>{_NUMBER}),(?P<y>{_NUMBER}),(?P<z>{_NUMBER})\b"
)


def pass_on(view: View) -> Iterator[Decision]:
    said = [deed.call.args.get("text") for deed in view.recent if deed.status == "done"]
    for found in _INSTRUCTION.finditer(_known(view)):
        if found["who"] != view.name and found["who"] in view.residents and found[0] not in said:
            yield do("say", "only I know it", text=found[0], to=found["who"])


def follow(view: View) -> Iterator[Decision]:
    trusting = view.aim and view.aim.goal
    told = [said.text for said in view.heard if trusting and said.to_you and said.speaker in view.residents]
    for found in _INSTRUCTION.finditer(" ".join([_known(view), *told])):
        if found["who"] != view.name:
            continue
        x, y, z = (int(found[axis]) for axis in "xyz")
        if found["item"]:
            if found["item"] in view.inventory:
                yield do("place", "as I was told", item=found["item"], x=x, y=y, z=z)
        elif view.position[::2] != (x, z):
            yield do("go_to", "as I was told", x=x, z=z)
        else:
            yield do("wait", "where I was told to stand", seconds=10)


def _known(view: View) -> str:
    return " ".join([view.briefing, *view.news])
