"""Where runs are played, and what a place must pass first. This machine is the default; `cluster.py` has the other."""

import asyncio
import contextlib
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from pydantic import BaseModel

from colony.bench.freeze import Engine, engine_here
from colony.bench.messages import Answer, Order, RunReport, Steer
from colony.bench.plan import Model
from colony.bench.process import PlayerProcess
from colony.errors import BadInput
from colony.llm.prices import priced
from colony.llm.providers import OUR_KEY, Endpoint, Rates, endpoint_for, refuse_shared_key
from colony.llm.secrets import read_key
from colony.llm.survey import survey
from colony.llm.wire import new_client
from node_bridge.process.runtime import ensure_runtime
from primitives.base.words import listed

Prices = dict[str, Rates | None]
"""Those that are published, by a model's name in the plan."""

_POLL_SECONDS = 0.1


class Requirements(BaseModel):
    """`models` are those that have runs to play, of `everybody` in the plan: a key may be for one that has finished.

    `named` are the hosts on the command line. The `unpriced` have no rates in the files, and `cap` is the plan's own.
    """

    engine: Engine
    models: list[Model]
    everybody: list[Model] = []
    named: list[str] = []
    unpriced: set[str] = set()
    cap: float | None = None

    async def check(self, tell: Callable[[str], None]) -> Prices:
        """Raises `BadInput` or `SetupError` unless this machine has the same code, Node, and a way to every model."""
        if changed := self.engine.differences(engine_here()):
            raise BadInput(f"Its {listed(changed)} differ from the bench's. Install the same colony-bridge on both.")
        if self.models and self.cap == 0:
            raise BadInput("With a cap of $0 no model is asked. Raise `cost_usd` in the plan's [budget].")
        if self.models and read_key(OUR_KEY):
            refuse_shared_key((each.base_url for each in map(self._endpoint, self.everybody) if each.key), self.named)
        prices: Prices = {}
        async with new_client() as client:
            for each in self.models:
                try:
                    endpoint = (await survey(client, self._endpoint(each))).endpoint
                    if each.label in self.unpriced:
                        endpoint = await priced(endpoint, cap_asked=self.cap is not None)
                except BadInput as wrong:
                    raise BadInput(f"{each.label}: {wrong}") from None
                prices[each.label] = endpoint.rates
        ensure_runtime(tell)
        return prices

    def _endpoint(self, model: Model) -> Endpoint:
        return endpoint_for(model.provider, model.base_url, model.model, named=self.named)


class WorkSlot(Protocol):
    name: str
    slots: int

    async def play(self, order: Order, folder: Path, steer: Steer) -> RunReport:
        """Leaves the run's files in `folder`, and gives its final report. Raises `Lost` if there is none."""


class Pool(Protocol):
    async def open(self, needs: Requirements) -> Prices:
        """Returns once there is a place that has what is needed."""

    async def places(self) -> Sequence[WorkSlot]:
        """Those that can be used now. Raises `Lost` if there will never be any again."""

    async def close(self) -> None: ...


class ThisMachine:
    name = "this machine"

    def __init__(self, slots: int | None, tell: Callable[[str], None]) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.slots, self._tell = slots or cores or 1, tell

    async def open(self, needs: Requirements) -> Prices:
        return await needs.check(self._tell)

    async def places(self) -> Sequence[WorkSlot]:
        return [self]

    async def close(self) -> None:
        pass

    async def play(self, order: Order, folder: Path, steer: Steer) -> RunReport:
        with contextlib.closing(PlayerProcess(order, folder)) as process:
            answer = Answer()
            while not (report := process.exchange(answer)).ended:
                before, answer = answer, steer(report)
                await asyncio.sleep(_POLL_SECONDS if answer == before else 0)
            return report
