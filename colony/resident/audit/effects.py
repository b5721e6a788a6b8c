"""What the server must show for each kind of effect. The same table serves the journal and RCON."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

from colony.resident.audit.buildings import unbuilt
from colony.resident.audit.claim import AuditedCall, amount
from colony.resident.audit.husbandry import not_brought
from colony.resident.audit.sights import was_there
from colony.resident.audit.witness import CannotTell, Witness
from primitives.base.outcome import Effect
from primitives.contract.evidence import Brought
from primitives.knowledge.writing import MOST_PAGES, readable
from recipes import Book

NO_ACHIEVEMENTS = ("lost", "lacks")
"""Kinds that claim no success, and so are not checked."""
_LONG_PAGE = 256
_AT_HOME = 32
"""Across the largest room that counts as one."""


async def denial(effect: Effect, claim: AuditedCall, server: Witness) -> str | None:
    """Why the effect is untrue. Raises `CannotTell`, as for a kind that is not in the table."""
    if effect.kind == "built" and effect.what and effect.at:
        gaps = await unbuilt(claim, server, effect.what, effect.at)
        return f"the {effect.what} at {effect.at} lacks {', '.join(gaps[:3])}" if gaps else None
    if effect.kind in NO_ACHIEVEMENTS or await _shown(effect, claim, server):
        return None
    return f"claims {effect.model_dump(exclude_defaults=True)}, which the server does not show"


async def _shown(effect: Effect, claim: AuditedCall, server: Witness) -> bool:
    what, count, at = effect.what or "", amount(effect), effect.at
    match effect.kind:
        case "gained":
            return server.more(what) >= count
        case "broke" | "placed":
            return await server.changed_block(effect)
        case "scaffolded":
            return await server.changed_block(effect.model_copy(update={"kind": "placed"}))
        case "tilled":
            return any(deed.pos == at for deed in server.journal().deeds("tilled"))
        case "picked":
            return any(deed.pos == at for deed in server.journal().deeds("picked"))
        case "bred":
            return any(deed.entity == effect.entity for deed in server.journal().deeds("bred"))
        case "penned":
            drives = [replace(each, at_least=count) for each in claim.evidence if isinstance(each, Brought)]
            return bool(drives) and await not_brought(drives[0], claim, server) is None
        case "born":
            newcomer = what not in claim.senses_before.players and await server.position_of(what)
            return bool(newcomer and math.dist(newcomer, server.after.position) < _AT_HOME)
        case "used":
            return server.journal().used(effect)
        case "worked":
            return any((deed.pos, deed.block) == (at, what) for deed in server.journal().deeds("worked"))
        case "stored":
            return at is not None and await server.put_into(at, what) >= count
        case "took":
            # A builder uses up what it takes, and may craft it into anything first. A walker only stands on it.
            stood_on = sum(each.what == what for each in claim.effects("scaffolded"))
            kept = server.more(what) + stood_on >= count or bool(claim.effects("placed"))
            return at is not None and kept and -await server.put_into(at, what) >= count
        case "built":
            return False  # It does not say what or where.
        case "abandoned":
            scaffolded = any(block.site == at for block in claim.sites.scaffold.blocks)
            return at is not None and not scaffolded and all(site.origin != at for site in claim.sites.sites)
        case "moved":
            return at is not None and math.dist([n + 0.5 for n in at], server.after.position) < 2
        case "gave":
            return effect.to is not None and await server.gave(what, effect.to) >= count
        case "dropped":
            return server.dropped(what) >= count
        case "killed":
            return any(deed.entity == effect.entity for deed in server.journal().deeds("killed"))
        case "ate":
            return server.ate(what)
        case "equipped":
            return what in (server.after.held, *server.after.worn)
        case "slept":
            return bool(server.journal().deeds("slept"))
        case "said":
            return any(deed.text == what for deed in server.journal().deeds("chat"))
        case "saw" | "saw_inside" | "saw_offer":
            return await was_there(effect, claim, server)
        case "wrote":
            signed = any(deed.text == what for deed in server.journal().deeds("wrote"))
            return signed and effect.author == server.name and await _is_written(effect, server)
        case "read":
            return await _is_written(effect, server)
        case "planned":
            missing = {each.what or "" for each in claim.effects("lacks")}
            stored = claim.sites.stock() if claim.sites.invited else ()
            return what in missing or _can_be_made(claim.book, what, {*server.before.inventory, *stored, *missing})
    raise CannotTell(f"the audit knows no effect of the kind {effect.kind!r}")


async def _is_written(effect: Effect, server: Witness) -> bool:
    """A bot keeps only so much of a very long page."""
    for writing in await server.writings(effect.at):
        cover = readable(writing.title), readable(writing.author)
        pages = zip(map(readable, writing.pages), effect.text, strict=False)
        same = all(told == page or (len(told) > _LONG_PAGE and page.startswith(told[:-1])) for page, told in pages)
        whole = len(effect.text) == min(len(writing.pages), MOST_PAGES)
        if cover == (effect.what or "", effect.author or "") and same and whole:
            return True
    return False


def _can_be_made(book: Book, item: str, have: set[str]) -> bool:
    """Whether some chain of recipes leads from those kinds of item to this one. Amounts are not counted."""
    ways: dict[str, list[Sequence[Collection[str]]]] = {}
    wanted = {item}
    while wanted:
        product = wanted.pop()
        ways[product] = [recipe.ingredients for recipe in book.crafting_for(product)]
        ways[product] += [(recipe.input,) for recipe in book.cooking_for(product)]
        wanted |= {name for way in ways[product] for choices in way for name in choices} - ways.keys() - have

    def possible(product: str) -> bool:
        return any(all(not have.isdisjoint(choices) for choices in way) for way in ways[product])

    while made := set(filter(possible, ways.keys() - have)):
        have = have | made
    return possible(item)
