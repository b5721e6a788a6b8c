"""Where runs are played, and what a place must pass first. This machine is the default; `cluster.py` has the other."""

import asyncio
import contextlib
import ipaddress
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from pydantic import BaseModel

from colony.bench.freeze import Engine, engine_here
from colony.bench.messages import Answer, Order, Report, Steer
from colony.bench.plan import Model
from colony.bench.process import PlayerProcess
from colony.errors import BadInput
from colony.llm.providers import OUR_KEY, Rates, endpoint_for
from colony.llm.secrets import read_key
from colony.llm.survey import survey
from colony.llm.wire import new_client
from node_bridge.runtime import ensure_runtime
from primitives.words import listed

Prices = dict[str, Rates | None]
"""As the providers list them, by a model's name in the plan."""

_POLL_SECONDS = 0.1


class Needs(BaseModel):
    """`models` are those that have runs to play. `hosts` are all the plan's: a key may be for one that has finished."""

    engine: Engine
    models: list[Model]
    hosts: list[str]

    async def check(self, tell: Callable[[str], None]) -> Prices:
        """Raises `BadInput` or `SetupError` unless this machine has the same code, Node, and a way to every model."""
        if changed := self.engine.differences(engine_here()):
            raise BadInput(f"Its {listed(changed)} differ from the bench's. Install the same colony-bridge on both.")
        remote = [host for host in self.hosts if not _is_loopback(host)]
        if self.models and len(remote) > 1 and read_key(OUR_KEY):
            raise BadInput(
                f"{OUR_KEY} would be sent to {listed(remote)} alike. Unset it, and set each provider's own variable, "
                "such as OPENROUTER_API_KEY. A `base_url` gets the key of the `provider` that is named beside it."
            )
        prices: Prices = {}
        async with new_client() as client:
            for each in self.models:
                try:
                    facts = await survey(client, endpoint_for(each.provider, each.base_url, each.model))
                except BadInput as wrong:
                    raise BadInput(f"{each.label}: {wrong}") from None
                prices[each.label] = facts.endpoint.rates
        ensure_runtime(tell)
        return prices


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Place(Protocol):
    name: str
    slots: int

    async def play(self, order: Order, folder: Path, steer: Steer) -> Report:
        """Leaves the run's files in `folder`, and gives its final report. Raises `Lost` if there is none."""


class Pool(Protocol):
    async def open(self, needs: Needs) -> Prices:
        """Returns once there is a place that has what is needed."""

    async def places(self) -> Sequence[Place]:
        """Those that can be used now. Raises `Lost` if there will never be any again."""

    async def close(self) -> None: ...


class ThisMachine:
    name = "this machine"

    def __init__(self, slots: int | None, tell: Callable[[str], None]) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.slots, self._tell = slots or cores or 1, tell

    async def open(self, needs: Needs) -> Prices:
        return await needs.check(self._tell)

    async def places(self) -> Sequence[Place]:
        return [self]

    async def close(self) -> None:
        pass

    async def play(self, order: Order, folder: Path, steer: Steer) -> Report:
        with contextlib.closing(PlayerProcess(order, folder)) as process:
            answer = Answer()
            while not (report := process.exchange(answer)).ended:
                before, answer = answer, steer(report)
                await asyncio.sleep(_POLL_SECONDS if answer == before else 0)
            return report
