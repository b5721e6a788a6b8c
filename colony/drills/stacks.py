"""Items with wear, enchantments, a name or pages in a scene, and the words on its signs, in vanilla's spelling."""

import json
import re
from typing import Annotated, Self

from pydantic import Field, model_validator

from colony.servers import queries
from colony.servers.block_tables import Item
from colony.servers.rcon import Operator
from node_bridge.bot.stacks import Stack
from primitives.base.toml_files import Table
from primitives.knowledge.precious import described
from recipes.book import book_with

_OLD = "1.21.4"
"""After it, a text is no longer JSON in a string, and enchantments lost their wrapper."""
_SIGNED, _STORING = "written_book", "enchanted_book"
_SIGN_LINES = 4

_Enchantment = Annotated[str, Field(pattern=r"^[a-z_]+$")]
SignText = Annotated[list[Annotated[str, Field(max_length=90)]], Field(max_length=_SIGN_LINES)]


class StagedStack(Table):
    """`name` is a signed book's title. As an expectation, what is left out may be anything, and `count` may be 0."""

    item: Item
    count: int = Field(1, ge=0, le=64)
    wear: int | None = Field(None, ge=0, le=2031)
    enchantments: dict[_Enchantment, Annotated[int, Field(ge=1, le=255)]] = Field(default_factory=dict)
    name: Annotated[str, Field(min_length=1, max_length=50)] | None = None
    author: Annotated[str, Field(min_length=1, max_length=50)] | None = None
    pages: list[Annotated[str, Field(max_length=1024)]] = Field(default_factory=list, max_length=100)
    worn: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        facts = book_with(self.item).items[self.item]
        if self.count > facts.stack:
            raise ValueError(f"a stack of {self.item} has at most {facts.stack}")
        if (self.item == _SIGNED) != bool(self.author and self.name) or (self.author and self.item != _SIGNED):
            raise ValueError("a written_book has a `name` and an `author`, and nothing else has an author")
        if self.author and len(self.name or "") > 32:
            raise ValueError("a title has at most 32 characters")
        if self.pages and self.item not in (_SIGNED, "writable_book"):
            raise ValueError("only a written_book or a writable_book has pages")
        if self.worn and not facts.wear:
            raise ValueError(f"{self.item} cannot be worn")
        return self

    @classmethod
    def of(cls, stack: Stack, *, worn: bool = False) -> Self | None:
        """None for a plain stack, or one that no scene can hold."""
        fields = stack.model_dump(include={"item", "count", "name", "author"})
        fields |= {"wear": stack.wear or None, "enchantments": dict(stack.enchantments), "pages": list(stack.text)}
        try:
            return cls.model_validate(fields | {"worn": worn}) if stack.precious or stack.wear else None
        except ValueError:
            return None

    def argument(self, version: str) -> str:
        """As `give` takes it."""
        components = ",".join(f"{key}={value}" for key, value in self._components(version).items())
        return f"minecraft:{self.item}[{components}]"

    def tags(self, version: str) -> str:
        """The fields of its saved form, without its count."""
        components = ",".join(f'"minecraft:{key}":{value}' for key, value in self._components(version).items())
        return f'id:"minecraft:{self.item}"' + (f",components:{{{components}}}" if components else "")

    def _components(self, version: str) -> dict[str, str]:
        """In the form that the game prints, so that they also serve as a pattern."""
        found = {"damage": str(self.wear)} if self.wear else {}
        if self.enchantments:
            levels = "{" + ",".join(f'"minecraft:{name}":{level}' for name, level in self.enchantments.items()) + "}"
            key = "stored_enchantments" if self.item == _STORING else "enchantments"
            found[key] = f"{{levels:{levels}}}" if version == _OLD else levels
        texts = [_text(page, version) if self.author else _string(page) for page in self.pages]
        pages = [f"pages:[{','.join(f'{{raw:{text}}}' for text in texts)}]"] if texts else []
        if self.author:
            cover = [f"title:{{raw:{_string(self.name or '')}}}", f"author:{_string(self.author)}"]
            return found | {"written_book_content": f"{{{','.join([*cover, *pages])}}}"}
        found |= {"writable_book_content": f"{{{pages[0]}}}"} if pages else {}
        return found | ({"custom_name": _text(self.name, version)} if self.name else {})

    async def problem(self, rcon: Operator, holder: str, path: str, version: str) -> str | None:
        """Why the list at that `data get` path does not hold it. One stack is to match."""
        match = f"{path}[{{{self.tags(version)}}}]"
        stack = Stack(item=self.item, count=1, name=self.name, enchantments=tuple(self.enchantments.items()))
        what = described(stack) + (f" with wear {self.wear}" if self.wear is not None else "")
        if "single NBT value" in await rcon.run(f"data get {match}"):
            return f"{holder} has several stacks of {what}"
        found = await queries.stack_at(rcon, match)
        damage = await rcon.run(f'data get {match}.components."minecraft:damage"') if self.wear == 0 else ""
        held = 0 if not found or re.search(r" data: [1-9]\d*$", damage) else found[1]
        return None if held == self.count else f"{holder} has {held} {what}, not {self.count}"


def sign_tags(lines: list[str], version: str) -> str:
    messages = (_text(line, version) for line in [*lines, *[""] * (_SIGN_LINES - len(lines))])
    return f"front_text:{{messages:[{','.join(messages)}]}}"


def _string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _text(text: str, version: str) -> str:
    return _string(json.dumps(text, ensure_ascii=False) if version == _OLD else text)
