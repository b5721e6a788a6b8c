"""What Tab offers: tools, their arguments, and the names that each can take."""

from collections.abc import Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from colony.frontends.console.commands import Commands
from colony.frontends.console.syntax import Parameter, parameters, unnamed, usage
from primitives.contract.arguments import Meaning
from primitives.contract.tool import Tool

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
        meaning = tool.meanings(Meaning).get(parameter.name)
        return meaning.complete(self._session.resident.known) if meaning else parameter.choices
