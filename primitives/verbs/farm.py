from typing import ClassVar

from primitives.base.outcome import Blocked
from primitives.base.words import listed, quoted
from primitives.contract.action import Action
from primitives.contract.tool import Name, Tool
from primitives.knowledge.game_modes import WITH_DROPS
from primitives.steps.farming import PRODUCE, SEEDS, Farming
from primitives.steps.naming import maybe_named


class Farm(Tool):
    """Harvest what is ripe and sow your seeds, in the colony's field or a new one by water. Makes a hoe if it can.
    `crop` is wheat (the default), carrots, potatoes or beetroots. Crops take a day or two, so sow early."""

    deadline: ClassVar[int] = 6000
    modes = WITH_DROPS

    crop: Name | None = None

    async def perform(self, act: Action) -> None:
        crop = _crop_named(act, self.crop) if self.crop else None
        act.resolved(crop=crop)
        farming = Farming(act, crop)
        await farming.check()
        await act.begin(farming.verdict)
        await farming.run()


def _crop_named(act: Action, text: str) -> str:
    match = maybe_named(act.book, text, "item")
    for name in match.names if match else ():
        if crop := next((crop for crop in SEEDS if name in (SEEDS[crop], PRODUCE[crop])), None):
            return crop
    raise Blocked("unknown_name", f"{quoted(text)} is no crop. There is {listed(SEEDS)}.")
