"""Orders played in a scene: each line is given once the one before it has been answered."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from colony.frontends.companion.errand import Errand
from colony.frontends.companion.service import Service
from colony.resident.resident import Resident


@dataclass
class Rehearsal:
    lines: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)
    """None ends them."""
    orders: list[dict[str, Any]] = field(default_factory=list)
    inventory: dict[str, int] = field(default_factory=dict)

    def end(self) -> None:
        self.lines.put_nowait(None)

    def report(self) -> dict[str, Any]:
        return {"orders": self.orders, "inventory": self.inventory}

    async def play(self, resident: Resident, service: Service) -> str:
        """Gives why it ended. No game time passes while it waits for a line."""
        body = resident.body
        service.leave_when_done()
        with body.attended():
            await service.serve(resident)  # With no order yet, this only shows it what the resident knows.
            while (line := await self.lines.get()) is not None and not service.leaving.is_set():
                errands = service.order(line)
                await service.serve(resident)
                service.drop_orders()
                self.orders.append(_entry(line, errands))
            senses = await body.look()
        self.inventory = dict(senses.inventory)
        return "all_dead" if senses.health <= 0 else "interrupted" if service.leaving.is_set() else "completed"


def _entry(line: str, errands: list[Errand]) -> dict[str, Any]:
    """A line of several orders is understood, or done, only if each of them is."""
    return {
        "said": line,
        "understood": bool(errands) and all(errand.understood for errand in errands),
        "status": next((each.status for each in errands if each.status != "done"), "done" if errands else "refused"),
        "reply": " ".join(errand.reply for errand in errands if errand.reply),
    }
