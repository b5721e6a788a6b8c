from typing import Annotated

from pydantic import Field

from node_bridge.bot.senses import Senses
from node_bridge.bot.stacks import Stack
from primitives.base.outcome import Blocked, Effect
from primitives.base.words import quoted
from primitives.contract.context import Context, Verdict, unanswered
from primitives.contract.evidence import Gained, Reports
from primitives.contract.tool import Tool
from primitives.knowledge.recipe_advice import first_step
from primitives.knowledge.writing import LONGEST_TITLE, MOST_LETTERS, MOST_PAGES, cleaned, paged, readable, units
from primitives.steps.pockets import hold
from recipes import plan

_BLANK, _SIGNED = "writable_book", "written_book"


class Write(Tool, name="write", group="social"):
    """Write a text in a book and quill (`writable_book`), and sign it. Whoever gets the book can `read` it.

    The text is split into pages that a player sees whole, about 220 letters each, and a book has at most 100. Line
    breaks are kept, and control codes are not. A book that somebody has begun to write in is left alone.

    Done means that the server holds the signed book, with that title and those pages, in your inventory.
    """

    summary = "Write and sign a writable_book."
    evidence = (Reports("wrote"), Gained(_SIGNED))
    phrases = ("write {text} in a book (called|titled|named) {title}",)
    outlasts = ("dusk", "spoken_to")
    private = True
    diary_verb = "wrote"

    title: Annotated[str, Field(min_length=1, max_length=LONGEST_TITLE)]
    text: Annotated[str, Field(min_length=1, max_length=MOST_LETTERS)]

    async def perform(self, ctx: Context) -> None:
        title, pages, author = cleaned(self.title), paged(self.text), ctx.body.name
        if not title or units(title) > LONGEST_TITLE:
            message = f"A title has 1 to {LONGEST_TITLE} printable characters; an emoji counts as two."
            raise Blocked("bad_arguments", message)
        if not 1 <= len(pages) <= MOST_PAGES:
            raise Blocked("bad_arguments", f"That text fills {len(pages)} pages, and a book has 1 to {MOST_PAGES}.")
        _check_blank(ctx)

        def copies(senses: Senses) -> list[Stack]:
            books = (stack for stack in senses.slots if stack and stack.item == _SIGNED)
            return [book for book in books if (book.name, book.author) == (title, author)]

        async def count() -> int:
            return sum([book.count for book in copies(ctx.senses) if await ctx.body.pages(book) == pages])

        earlier = await count()

        async def signed() -> Verdict:
            if await count() <= earlier:
                return Verdict(False, "")
            ctx.effects.append(Effect(kind="wrote", what=title, author=author, text=tuple(map(readable, pages))))
            return Verdict(True, f"Wrote and signed {quoted(title)}, of {len(pages)} page{'s' * (len(pages) > 1)}.")

        await ctx.begin(signed)
        await hold(ctx, _BLANK)
        if not await ctx.body.sign_book(title, pages):
            raise unanswered("signing the book")
        if await count() <= earlier:
            raise Blocked("impossible", "The server signed the book, but changed its words. Read it to see how.")


def _check_blank(ctx: Context) -> None:
    have = ctx.senses.inventory
    if not have[_BLANK]:
        step = first_step(ctx.book, plan(ctx.book, _BLANK, 1, have))
        raise Blocked("missing_items", f"You have no blank {_BLANK}.", step)
