"""What lies in a slot, and the open window that has the slots."""

import json
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from operator import not_
from typing import Annotated, Any

from pydantic import Field, PlainValidator

from node_bridge.types import Message

LAST_USES = 8
"""What is left of a precious tool when it is no longer used. One stroke takes up to 5."""


class Stack(Message):
    """`name`, `author` and `text` are players' words: data, of bounded length, to be quoted wherever it is shown."""

    item: str
    """A mod's is "unknown_item_" and its number."""
    count: int
    wear: int = 0
    """Uses taken from a tool."""
    durability: int = Field(default=0, exclude_if=not_)
    """The uses that it had when new. It is 0 for what cannot wear out, and for what is new and plain."""
    unbreakable: bool = Field(default=False, exclude_if=not_)
    enchantments: tuple[tuple[str, int], ...] = Field(default=(), exclude_if=not_)
    """Each with its level. Those of an enchanted book are the ones that it stores."""
    name: str | None = Field(default=None, exclude_if=not_)
    """What a player has renamed it to, or a book's title."""
    author: str | None = Field(default=None, exclude_if=not_)
    text: tuple[str, ...] = Field(default=(), exclude_if=not_)
    """A book's first pages, up to 1,024 letters. `Body.pages` gives all."""
    filled: bool = Field(default=False, exclude_if=not_)
    """A shulker box or a bundle with something in it."""
    unread: bool = Field(default=False, exclude_if=not_)
    """The item, or something about it, is unknown to this version's data."""
    variant: str = Field(default="", exclude_if=not_)
    """A digest of whatever else sets it apart, such as the kind of a potion."""

    @property
    def precious(self) -> bool:
        """Enchanted, named, written in, filled or not understood: it is not to be used up or parted with unasked."""
        return bool(self.enchantments or self.name or self.author or self.text or self.filled or self.unread)

    @property
    def known(self) -> bool:
        """Whether the game has such an item."""
        return not (self.unread and self.item.startswith("unknown_item_"))

    @property
    def nearly_broken(self) -> bool:
        return 0 < self.durability <= self.wear + LAST_USES

    def level(self, enchantment: str) -> int:
        """0 without it."""
        return next((level for name, level in self.enchantments if name == enchantment), 0)

    def same_as(self, other: "Stack | None") -> bool:
        """Whether it is the same thing, however many there are and however worn."""
        return other is not None and self._identity == other._identity

    def piles_with(self, other: "Stack | None") -> bool:
        return other is not None and self.same_as(other) and self.wear == other.wear

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.item, self.enchantments, self.name, self.variant, self.unread


@lru_cache(maxsize=4096)
def _plain(item: str, count: int) -> Stack:
    return Stack(item=item, count=count)


@lru_cache(maxsize=1024)
def _detailed(text: str) -> Stack:
    return Stack.model_validate_json(text)


def _stack(slot: dict[str, Any]) -> Stack:
    return _plain(slot["item"], slot["count"]) if len(slot) == 2 else _detailed(json.dumps(slot))


def _stacks(slots: list[dict[str, Any] | None]) -> tuple[Stack | None, ...]:
    return tuple([_stack(slot) if slot else None for slot in slots])


Slots = Annotated[tuple[Stack | None, ...], PlainValidator(_stacks)]
"""Equal stacks are one object, since a crowd's snapshots are mostly the same stacks again."""


class Window(Message):
    """An open table, furnace or chest. `slots` are its own; the player's 36 follow them."""

    type: str
    """The game's name for its menu, such as "crafting", "furnace" or "generic_9x3"; "unknown" for a mod's."""
    slots: tuple[Stack | None, ...]
    properties: dict[int, int]

    @property
    def is_crafting_table(self) -> bool:
        return self.type == "crafting"

    @property
    def is_merchant(self) -> bool:
        return self.type == "merchant"

    @property
    def is_furnace(self) -> bool:
        return self.type in ("furnace", "blast_furnace", "smoker")


def count_items(slots: Iterable[Stack | None]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for stack in filter(None, slots):
        counts[stack.item] += stack.count
    return counts
