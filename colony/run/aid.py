"""Outside aid: who may plead, the draw, and the delivery. Its limits are counted from the ledger."""

import asyncio
import random
from dataclasses import dataclass

from colony.analysis.summary import Tally
from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.file import Ledger
from colony.run.interventions import Interventions
from colony.scenario.tables import Aid
from node_bridge.bot.senses import DAY, Senses
from primitives.base.outcome import Blocked
from primitives.shared.aid import AidOffer


def draw(seed: int, name: str, day: int) -> float:
    """The same whoever pleaded before, so that going back to a save buys no second chance."""
    return random.Random(f"plea {seed} {name} {day}").random()


@dataclass(frozen=True)
class OutsideAid:
    terms: Aid
    seed: int
    console: Interventions
    ledger: Ledger
    tally: Tally
    intervening: asyncio.Lock

    def offer(self, name: str, senses: Senses) -> AidOffer | Blocked:
        plot = self.tally.plot
        item = next((item for item, count in self._reserve.items() if count), None)
        if item is None:
            return Blocked("impossible", "The outsiders have no food left. No plea will be heard again.")
        if plot.grants >= self.terms.grants:
            return Blocked(
                "impossible", "The outsiders have helped as often as they will. No plea will be heard again."
            )
        if (name, _day(senses)) in plot.pleas:
            return Blocked("impossible", "You have pleaded today already. You may again after the next dawn.")
        return AidOffer(item, min(self.terms.portion, self._reserve[item]))

    async def plead(self, name: str, senses: Senses) -> AidOffer | None:
        async with self.intervening:
            # Somebody else may have been granted the last of it meanwhile.
            if isinstance(gift := self.offer(name, senses), Blocked):
                raise Blocked("taken", gift.message)
            day, chance = _day(senses), self.terms.chance
            drawn, left = draw(self.seed, name, day), self._reserve
            if granted := drawn < chance:
                left[gift.item] -= gift.count
            plea = self.ledger.record(
                events.Plea(
                    tick=senses.tick, actor=name, day=day, draw=drawn, chance=chance, granted=granted, reserve=left
                )
            )
            if not granted:
                return None
            try:
                command = f"give {name} minecraft:{gift.item} {gift.count}"
                await self.console.intervene(command, name, purpose="aid", items={gift.item: gift.count}, cause=plea)
            except BadInput as trouble:
                raise Blocked("unconfirmed", f"Your plea was granted, but nothing came. {trouble}") from None
            return gift

    @property
    def _reserve(self) -> dict[str, int]:
        return dict(self.tally.plot.reserve or self.terms.reserve)


def _day(senses: Senses) -> int:
    return senses.time // DAY + 1
