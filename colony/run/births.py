"""Brings a child onto the server, with nothing but a login and vanilla's commands.

The food is taken last, so a birth that fails or is called off costs nothing. A save has all of a birth or none of it.
"""

import asyncio
import contextlib
import math
import re
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from typing import Protocol, TypeVar

from colony.errors import BadInput
from colony.ledger import events
from colony.resident.families import Families
from colony.resident.hosting import Hosting
from colony.run.interventions import Interventions
from colony.servers.login import Refused
from node_bridge.bot.body import Body
from node_bridge.errors import BridgeError
from primitives.base.outcome import Blocked, call
from primitives.knowledge.childhood import food_points, shares_of
from primitives.knowledge.game_modes import ruled_out
from primitives.shared.families import Proposal

T = TypeVar("T")
Welcome = Callable[[Body], Awaitable[None]]
_TAG = "abcdefghjkmnpqrstuvwxyz23456789"
_ARRIVAL_TICKS = 200
_BESIDE = 4
_SETTLING_SECONDS = 0.75


class Household(Protocol):
    """Whoever has the residents' bots."""

    def body_of(self, name: str) -> Body: ...

    def expect(self, name: str, takes_after: str) -> Welcome:
        """Raises `BadInput` if the child can be given no mind. The result is called if it is born."""


class Births:
    """One at a time, so that two couples cannot both have the last bed. `close` must follow."""

    def __init__(self, hosting: Hosting, families: Families, console: Interventions, household: Household) -> None:
        self.may_whitelist = True
        self._hosting, self._state, self._families = hosting, hosting.state, families
        self._console, self._household = console, household
        self.under_way: list[asyncio.Task[None]] = []
        self._new_logins: set[str] = set()
        self._whitelisted: list[str] = []
        families.deliver = lambda *couple: self.under_way.append(asyncio.create_task(self._attend(*couple)))

    async def close(self) -> None:
        """Takes the children off the whitelist again."""
        await asyncio.gather(*self.under_way)
        for name in self._whitelisted:
            try:
                await self._console.run(f"whitelist remove {name}")
            except BadInput as trouble:
                self._hosting.tell(f"{name} is still on the server's whitelist. {trouble}")

    async def past_the_whitelist(self, name: str, join: Callable[[str], Awaitable[T]]) -> T:
        """Joins under that name, or if a whitelist is in the way, is put on it under that name in lower case."""
        try:
            return await join(name)
        except Refused as refused:
            if refused.kick.kind != "whitelist":
                raise
        if not self.may_whitelist:
            raise BadInput(
                f"The server's whitelist turned {name} away, and guests change it only if their scenario asks for "
                "children. For that, it needs `births = true` in its [life]."
            )
        # An offline server may list a name that it has never seen under the UUID of its lower case.
        await self._console.intervene(f"whitelist add {(name := name.lower())}", purpose="rule")
        self._whitelisted.append(name)
        return await join(name)

    async def _attend(self, first: Proposal, second: Proposal) -> None:
        try:
            async with self._state.intervening:
                await self._deliver(first, second)
        except (BadInput, BridgeError) as trouble:
            if first.child:
                return
            self._hosting.tell(f"{first.by} and {first.to} could not have a child. {trouble}")
            first.trouble, second.trouble = (ruled_out(f"The child could not be born. {trouble}") for _ in range(2))
        except Exception as trouble:  # The parents' calls report it, be it a refusal or a bug.
            first.trouble = second.trouble = trouble

    async def _deliver(self, first: Proposal, second: Proposal) -> None:
        families, parent = self._families, self._household.body_of(first.by)
        shares = self._check(first, second)
        families.check_name(first.name, parent.senses)
        shard = await self._hosting.layout.for_bot(len(families.kinship.people))
        families.expected.add((login := self._login_for(first.name)).lower())
        if self._state.world and not await self._state.world.has_played(login):
            self._new_logins.add(login)
        child = await self.past_the_whitelist(login, lambda name: self._hosting.login.join(shard, name))
        try:
            welcome = self._household.expect(child.name, first.by)
            # A new one may have appeared among goods that lay at the spawn, and picked them up.
            if child.name not in self._new_logins:
                await self._check_has_no_past(child)
            await self._bring(child, parent)
            self._check(first, second)
            first.paying = second.paying = True
            await self._take(shares)
        except BaseException:
            await child.leave()
            raise
        used = dict(sum(shares.values(), Counter[str]()))
        born = events.Born(
            tick=child.senses.tick,
            actor=child.name,
            dimension=child.dimension,
            parents=(first.by, second.by),
            generation=families.kinship.generation_from(first.by, second.by),
            time=child.senses.time,
            takes_after=first.by,
            food=used,
        )
        self._state.ledger.record(born)
        await welcome(child)
        for proposal in (first, second):
            proposal.child, proposal.used = child.name, used
        # Until the parents have seen the food go, a save would have it neither in their hands nor in the ledger.
        await self._hosting.layout.pause(_SETTLING_SECONDS)

    def _check(self, first: Proposal, second: Proposal) -> dict[str, Counter[str]]:
        """Raises `Blocked` unless the birth can still be. Gives the food that each parent is to give."""
        families, book, senses = self._families, self._state.book, self._household.body_of(first.by).senses
        if gone := next((each.by for each in (first, second) if not families.stands(each)), None):
            message = f"{gone} was called away before the birth. Nothing was used up."
            raise Blocked("vanished", message, call("wait", seconds=10))
        if lack := families.lack(first.by, [second.by], senses, {}):
            raise lack.blocked()
        larders = {each.by: each.food or {} for each in (first, second)}
        if (shares := shares_of(book, families.rules.food, larders)) is None:
            raise families.short_of_food(sum(food_points(book, each) for each in larders.values()), {}).blocked()
        return shares

    def _login_for(self, name: str) -> str:
        """A server without accounts gives whoever logs in under a name that player's things and rights, and no
        command lists its operators or past players. So there a mind never chooses the whole login."""
        return name if self._state.world else f"{name}_{''.join(secrets.choice(_TAG) for _ in range(4))}"

    async def _check_has_no_past(self, child: Body) -> None:
        if any(child.senses.slots) or child.senses.health <= 0 or child.spectator:
            if self._state.world or not any(child.senses.slots):
                self._families.strangers.add(child.name.lower())
                raise Blocked("bad_arguments", f"Somebody has played as {child.name} before. Choose another name.")
            await self._console.intervene(f"clear {child.name}", purpose="rule")  # A server's gift to newcomers.

    async def _bring(self, child: Body, parent: Body) -> None:
        """From the world's spawn."""
        await self._console.intervene(f"tp {child.name} {parent.name}", purpose="rule")
        for _ in range(_ARRIVAL_TICKS):
            await child.wait(1)
            beside = math.dist(child.senses.position, parent.senses.position) <= _BESIDE
            if beside and child.dimension == parent.dimension and (await child.block(child.senses.cell)).loaded:
                return
        raise BadInput(f"The server did not move {child.name} to {parent.name}.")

    async def _take(self, shares: Mapping[str, Mapping[str, int]]) -> None:
        """All of it, by the server's own count, or else what was taken is given back."""
        taken: list[tuple[str, str, int]] = []
        try:
            for name, item, count in ((name, *each) for name, share in shares.items() for each in share.items()):
                reply = await self._console.intervene(f"clear {name} minecraft:{item} {count}", name, purpose="rule")
                removed = int(found[0]) if (found := re.search(r"\d+", reply)) else 0
                taken.append((name, item, removed))
                if removed != count:
                    raise BadInput(f"{name} had {removed} {item} left, and not {count}.")
        except BadInput:
            for name, item, count in taken:
                with contextlib.suppress(BadInput):  # That parent is dead or gone.
                    await self._console.intervene(f"give {name} minecraft:{item} {count}", name, purpose="rule")
            raise
