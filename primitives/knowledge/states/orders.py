"""What an order to place an item with a facing, or with properties, can mean."""

import re
from collections.abc import Mapping, Sequence

from primitives.base.outcome import Blocked
from primitives.base.words import listed
from primitives.knowledge.states.state import AXES, COMPASS, BlockState

Options = Mapping[str, Sequence[str]]
"""The values that each property of a block can have."""

_ROTATIONS = {"south": 0, "west": 4, "north": 8, "east": 12}
_MOUNTINGS = {"face": ("wall", "floor", "ceiling"), "attachment": ("floor", "ceiling", "single_wall", "double_wall")}


def written(text: str) -> BlockState:
    try:
        return BlockState.parse(text)
    except ValueError as wrong:
        raise Blocked("bad_arguments", f"That cannot be read: {wrong}.") from None


def on_a_wall(block: str) -> str:
    """The block that the same item becomes there, if it is a torch, a sign, a banner or a head."""
    return re.sub(r"(torch|(hanging_)?sign|banner|skull|head|fan)$", r"wall_\1", block)


def meanings(asked: BlockState, facing: str | None, options: Mapping[str, Options]) -> list[BlockState]:
    """The states that would do, the likeliest first. `options` has the block, and its form on a wall if any."""
    if (own := asked.get("facing")) and facing not in (None, own):
        raise Blocked("bad_arguments", f"{asked} cannot also face {facing}.")
    facing, asked = facing or own, asked.but(facing=None)
    forms = [BlockState(name, asked.properties) for name in sorted(options, key=lambda name: name == asked.name)]
    if not facing:
        forms = [asked]
    elif not (forms := [state for form in forms if (state := _faced(form, facing, options[form.name]))]):
        raise Blocked("bad_arguments", _cannot_face(asked, facing, options))
    mistakes = [_mistake(state, options[state.name]) for state in forms]
    if all(mistakes):
        raise Blocked("bad_arguments", mistakes[-1] or "")
    sound = (state for state, mistake in zip(forms, mistakes, strict=True) if not mistake)
    return [mounted for state in sound for mounted in _mounted(state, options[state.name])]


def _faced(state: BlockState, facing: str, options: Options) -> BlockState | None:
    if facing in options.get("facing", ()):
        return state.but(facing=facing)
    if facing in AXES and "axis" in options and state.get("axis") in (None, AXES[facing]):
        return state.but(axis=AXES[facing])
    if facing in _ROTATIONS and "rotation" in options and not state.get("rotation"):
        return state.but(rotation=(_ROTATIONS[facing] + 8 * state.name.endswith(("_head", "_skull"))) % 16)
    if facing in ("up", "down") and "face" in options and not state.get("face"):
        return state.but(face="floor" if facing == "up" else "ceiling")
    return state if facing == "up" and re.fullmatch(r"(?!.*wall_).*torch", state.name) else None


def _cannot_face(asked: BlockState, facing: str, options: Mapping[str, Options]) -> str:
    def possible(way: str) -> bool:
        return any(_faced(BlockState(name, asked.properties), way, each) for name, each in options.items())

    ways = [way for way in (*COMPASS, "up", "down") if possible(way)]
    text = f"{asked} can face {listed(ways, 'or')}, but not {facing}." if ways else f"{asked.name} has no facing."
    key = next((key for key in ("half", "type") if "top" in options[asked.name].get(key, ())), None)
    if key and facing in ("up", "down"):
        text += f" For the upper half of the cell, place {asked.name}[{key}=top]."
    return text


def _mistake(state: BlockState, options: Options) -> str | None:
    free = BlockState.of(state.name, dict.fromkeys(options, "")).chosen.but(part=None).properties
    choices = f"You can choose {listed(key for key, _ in free)}." if free else "There is nothing to choose."
    for key, value in state.properties:
        if key not in options:
            return f"{state.name} has no {key}. {choices}"
        if value not in options[key]:
            return f"The {key} of {state.name} is {listed(options[key], 'or')}, and not {value}."
        if not state.chosen.get(key):
            return f"The {key} of {state.name} is not up to whoever places it. {choices}"
    if state.second_half:
        return f"That half of {state.name} comes with the other. Place the lower half, or a bed's foot."
    return None


def _mounted(state: BlockState, options: Options) -> list[BlockState]:
    """With each way of being fixed, where none was asked for, and with a facing where that takes one."""
    states = [state]
    for key, values in _MOUNTINGS.items():
        if key in options and not state.get(key):
            order = sorted(values, key=lambda value: state.name == "grindstone" and value != "floor")
            states = [state.but(**{key: value}) for value in order]
    if "facing" in options and not state.facing and any(map(state.get, (*_MOUNTINGS, "hinge", "part"))):
        return [each.but(facing=way) for each in states for way in COMPASS]
    return states
