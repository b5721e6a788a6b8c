from typing import Annotated

from pydantic import Field

from node_bridge.bot.events import Chat
from primitives.base.outcome import Blocked, Effect
from primitives.base.words import printable, quoted
from primitives.contract.context import Context, Verdict, unanswered
from primitives.contract.evidence import Reports
from primitives.contract.tool import Tool
from primitives.knowledge.game_modes import ANY_MODE
from primitives.steps.name_types import PersonName

# The game takes 256 UTF-16 units, of which a whisper's command needs up to 23.
_UNITS = 230
# One line a second never gets a player kicked for spam.
_PAUSE_TICKS = 20


def chat_line(text: str) -> str:
    """A leading slash or a line break would make a command of it, and a section sign is a kick."""
    return printable(text.replace("§", " ")).lstrip("/ ")


class Say(Tool, name="say", group="social"):
    """Say one line in chat: to everybody, or privately `to` one person.

    At most one line is sent each second. The text cannot become a command.

    Done means that the server echoed the line.
    """

    summary = "Say one line, to all or to one person."
    evidence = Reports("said")
    phrases = ("say {text}",)
    modes = ANY_MODE
    outlasts = ("spoken_to",)

    text: Annotated[str, Field(min_length=1, max_length=_UNITS)]
    to: PersonName | None = None

    private = True

    async def perform(self, ctx: Context) -> None:
        to, text = self.to, chat_line(self.text)
        if not text or len(text.encode("utf-16-le")) > 2 * _UNITS:
            raise Blocked("bad_arguments", f"Say between 1 and {_UNITS} printable characters; an emoji counts as two.")

        def echoed() -> bool:
            return any(chat.speaker == ctx.body.name and chat.text == text for chat in ctx.heard(Chat))

        async def said() -> Verdict:
            if not echoed():
                return Verdict(False, "")
            ctx.effects.append(Effect(kind="said", what=text, to=to))
            return Verdict(True, f"Said {quoted(text)}{f' to {to}' if to else ''}.")

        await ctx.begin(said)
        await ctx.body.chat(text, to)
        await ctx.body.wait(_PAUSE_TICKS)
        if not echoed():
            raise unanswered("your words")
