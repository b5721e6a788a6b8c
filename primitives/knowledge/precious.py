"""How wear, enchantments and names are put into words, and how a precious stack is asked for.

`Stack.precious` says what is precious. `Context.senses` leaves such stacks out of the inventory that a primitive is
shown, except for gear with uses left, which `pockets.spare_stacks` keeps from being used up or parted with.
"""

import re
from collections.abc import Container, Iterable

from node_bridge.bot.senses import Senses
from node_bridge.bot.stacks import Stack
from primitives.base.outcome import Blocked
from primitives.base.words import clipped, listed, printable, quoted
from recipes import Book, UnknownName, resolve
from recipes.names import spelt

_LONGEST_NAME = 50
_MOST_SHOWN = 4


def described(stack: Stack) -> str:
    """As in `diamond_sword 'Sting' (sharpness 3, 40 of 1561 uses left)`."""
    details = [f"{_id(name)} {level}" for name, level in stack.enchantments[:_MOST_SHOWN]]
    details += [f"{more} more" for more in [len(stack.enchantments) - _MOST_SHOWN] if more > 0]
    details += [f"by {quoted(stack.author, 20)}"] if stack.author else []
    details += ["written in"] if stack.text and not stack.author else []
    details += ["not empty"] * stack.filled + ["not understood"] * stack.unread
    if stack.wear and stack.durability:
        details.append(f"{max(0, stack.durability - stack.wear)} of {stack.durability} uses left")
    name = f" {quoted(stack.name, _LONGEST_NAME)}" if stack.name else ""
    return f"{stack.item}{name}{' (' + ', '.join(details) + ')' if details else ''}"


def handle(book: Book, stack: Stack) -> str:
    """What to call a precious stack, so that `asked_for` finds it."""
    name = printable(stack.name or "")
    if _words(name):
        return name if asked_for(book, name, [stack]) else f"named {name}"
    return f"{_id(stack.enchantments[0][0]) if stack.enchantments else 'special'} {stack.item}"


def asked_for(book: Book, text: str, stacks: Iterable[Stack]) -> Stack | None:
    """The precious stack that a text singles out: "Sting", "enchanted sword", "silk touch pickaxe".

    An item's own name never does, so that a sword renamed "dirt" is not dropped as dirt. Of several it is the least
    enchanted."""
    precious = sorted((stack for stack in stacks if stack.precious and stack.known), key=_worth)
    words = _words(text)
    if not precious or not words:
        return None
    by_name = [stack for stack in precious if words in (own := _words(stack.name or ""), ["named", *own])]
    if by_name and not spelt(book, text):
        return by_name[0]
    if "_".join(words) in book.items:
        return None
    for stack in precious:
        marks = {"special", *(["enchanted"] if stack.enchantments else []), *(["named"] if stack.name else [])}
        marks |= {word for name, level in stack.enchantments for word in _words(f"{name} {level}")}
        for start in range(1, len(words)):
            if set(words[:start]) <= marks and stack.item in _items(book, words[start:]):
                return stack
    return None


def blame_precious(
    book: Book, senses: Senses, wanted: Iterable[str], named: Container[object], blocked: Blocked
) -> Blocked:
    """Where something is lacking that is carried but precious, the refusal says so.

    If the call has `named` that item as one that is carried, it says how to ask for this one. That is not made its
    next step, which tools follow without thinking."""
    if blocked.code not in ("missing_items", "needs_tool"):
        return blocked
    lacking = set(wanted)
    spared = [stack for stack in senses.precious.values() if stack.item in lacking and not stack.same_as(senses.meant)]
    if blocked.code == "needs_tool":
        spared = [stack for stack in spared if stack.nearly_broken]
    if not spared:
        return blocked
    kept = f"Your {listed(map(described, spared[:2]))} {'is' if len(spared) == 1 else 'are'} kept"
    if blocked.code == "needs_tool":
        advice = f"{kept} from breaking."
    elif spared[0].item in named:
        advice = f"{kept} unless a call names it, as {quoted(handle(book, spared[0]), 64)}."
    else:
        advice = f"{kept}, and not used up."
    told = Blocked(blocked.code, f"{blocked.message} {advice}", blocked.next_step, blocked.at)
    told.fault = blocked.fault
    return told


def _id(name: str) -> str:
    """A data pack names its own enchantments."""
    return clipped(re.sub(r"[^a-z0-9_]", "_", name), 30)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _worth(stack: Stack) -> tuple[bool, int]:
    return bool(stack.name), sum(level for _, level in stack.enchantments)


def _items(book: Book, words: list[str]) -> tuple[str, ...]:
    try:
        return resolve(book, " ".join(words)).names
    except UnknownName:
        return ()
