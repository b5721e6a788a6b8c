"""The prompt on a terminal."""

from collections.abc import AsyncIterator

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.patch_stdout import patch_stdout

from colony.frontends.console.commands import Commands
from colony.frontends.console.completion import Completions
from colony.servers.target import default_folder


async def prompt(commands: Commands) -> None:
    session = commands.session
    print((await session.resident.view()).text())
    print(f"\nTab completes, and `help` lists the tools.{' `step` plays the scene.' if session.stage else ''}")
    await commands.obey(_typed(commands))


async def _typed(commands: Commands) -> AsyncIterator[str]:
    typing: PromptSession[str] = PromptSession(
        history=_history(),
        completer=Completions(commands),
        complete_while_typing=False,
        auto_suggest=AutoSuggestFromHistory(),
    )
    while True:
        try:
            # On a real clock, news comes while somebody types.
            with patch_stdout():
                line = await typing.prompt_async(f"{commands.session.resident.name}> ", handle_sigint=False)
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        # A paste may hold several.
        for each in filter(str.strip, line.splitlines()):
            yield each


def _history() -> History:
    file = default_folder().with_name("console-history")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.open("a").close()
    except OSError as error:
        print(f"The history will not be kept: {file}: {error.strerror}.")
        return InMemoryHistory()
    return FileHistory(file)
