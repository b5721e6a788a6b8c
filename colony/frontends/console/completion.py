"""What Tab offers: tools, their arguments, and the names that each can take."""

from collections.abc import Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from colony.frontends.console.commands import Commands
from colony.frontends.console.syntax import Parameter, parameters, unnamed, usage
from primitives.base.words import printable
from primitives.contract.tool import Tool
from primitives.knowledge.blueprints.file import blueprint_names

_TRACES = ("on", "off", "all", "block", "window", "slot", "entity", "position", "chat", "in:", "out:")


class Completions(Completer):
    def __init__(self, commands: Commands) -> None:
        self._commands, self._session = commands, commands.session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        *before, word = document.text_before_cursor.lstrip().split(" ")
        named, _, begun = word.rpartition("=")
        offers = list(dict.fromkeys(self._offers([each for each in before if each], named)))
        wanted = begun.lower()
        # `planks` is also how `oak_planks` is looked for.
        fitting = [offer for offer in offers if offer.lower().startswith(wanted)]
        for offer in fitting or [offer for offer in offers if wanted in offer.lower()]:
            text = f'"{offer}"' if " " in offer else offer
            yield Completion(text, -len(begun), display_meta=None if before else self._hint(offer))

    def _hint(self, first: str) -> str:
        tools = self._commands.tools
        return usage(tools[first]) if first in tools else self._commands.help_for(first)[1]

    def _offers(self, before: list[str], named: str) -> Iterable[str]:
        tools = self._commands.tools
        if not before or before == ["help"]:
            return [*tools, *self._commands.known]
        if (tool := tools.get(tools.canonical(before[0]))) is None:
            return {"as": list(self._session.residents), "trace": list(_TRACES)}.get(before[0], [])
        if named:
            return (value for each in parameters(tool) if each.name == named for value in self._values(tool, each))
        given = [word.partition("=")[0] for word in before[1:] if "=" in word]
        words = sum("=" not in word and not word.lstrip("-")[:1].isdigit() for word in before[1:])
        due = [each for each in unnamed(tool) if each.name not in given]
        given += [each.name for each in due[:words]]
        values = [value for each in due[words : words + 1] for value in self._values(tool, each)]
        return [*values, *(f"{each.name}=" for each in parameters(tool) if each.name not in given)]

    def _values(self, tool: type[Tool], parameter: Parameter) -> Iterable[str]:
        """What is at hand comes first."""
        resident = self._session.resident
        senses, book = resident.body.senses, resident.state.book
        people = [printable(name) for name in senses.players if name != resident.name]
        creatures = [creature.kind for creature in senses.creatures if not creature.name]
        carried = [stack.item for stack in senses.slots if stack]
        match parameter.name:
            case "item" if tool.tool_name in ("drop", "give", "store", "equip", "eat", "place"):
                return carried
            case "item":
                return [*(drop.item for drop in senses.drops), *sorted(book.items)]
            case "to":
                return people
            case "target" if tool.tool_name == "go_to":
                return [*people, *resident.memory.places, *creatures, *sorted(book.blocks)]
            case "target":
                return [*people, *creatures] if tool.tool_name == "follow" else creatures
            case "blueprint":
                return blueprint_names()
            case "crop":
                return ("wheat", "carrots", "potatoes", "beetroots")
        return parameter.choices
