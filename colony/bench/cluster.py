"""Runs on a Dask cluster. A task is tied to one worker, or Dask would repeat a paid run unknown to the bench."""

import asyncio
import contextlib
import logging
import uuid
import zlib
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any

from distributed import Client

from colony.bench import worker
from colony.bench.messages import Answer, Lost, Order, RunReport, Steer
from colony.bench.pool import Prices, Requirements, WorkSlot
from colony.errors import BadInput
from colony.llm.secrets import excerpt

_CONNECT_SECONDS, _SILENT_SECONDS, _POLL_SECONDS = 10, 60, 0.5


class _Worker:
    def __init__(self, client: Any, address: str, slots: int) -> None:
        self.name, self.slots, self._client = address, slots, client
        self.gone = asyncio.Event()
        self._life = ""

    async def check(self, needs: Requirements) -> Prices | str:
        """The prices, or why it cannot be used."""
        task = self._submit(worker.check, needs.model_dump_json())
        try:
            outcome: tuple[str, Prices | str] = await self._unless_gone(task.result(), None)
        except Lost as lost:
            return str(lost)
        self._life, verdict = outcome
        return verdict

    async def play(self, order: Order, folder: Path, steer: Steer) -> RunReport:
        ticket, answer, sizes = uuid.uuid4().hex, Answer(), Counter[str]()
        task = self._submit(worker.host, self._life, ticket, order.model_dump_json())
        try:
            while True:
                parcel: worker.Parcel | None = await self._call(worker.visit_run, ticket, answer, dict(sizes))
                if parcel is None and task.done():
                    await self._unless_gone(task.result(), _SILENT_SECONDS)
                    raise self._lost()
                if parcel is None and answer.stop:
                    return RunReport(ended="interrupted")
                if parcel:
                    _unpack(parcel, folder, sizes)
                    if parcel.remains:
                        continue
                    if parcel.lost:
                        raise Lost(parcel.lost)
                    if parcel.report.ended:
                        return parcel.report
                before, answer = answer, steer(parcel.report if parcel else RunReport())
                await asyncio.sleep(_POLL_SECONDS if answer == before else 0)
        finally:
            with contextlib.suppress(Lost):
                await self._call(worker.release_run, ticket)
            task.release()

    def _lost(self) -> Lost:
        """If it is still in the cluster, it is checked anew before it gets another run."""
        self.gone.set()
        return Lost(f"The worker {self.name} was lost.")

    def _submit(self, function: Callable[..., object], *arguments: str) -> Any:
        return self._client.submit(function, *arguments, workers=[self.name], pure=False)

    async def _call(self, function: Callable[..., object], *arguments: object) -> Any:
        async def call() -> Any:
            return (await self._client.run(function, *arguments, workers=[self.name]))[self.name]

        return await self._unless_gone(call(), _SILENT_SECONDS)

    async def _unless_gone(self, awaited: Awaitable[Any], seconds: float | None) -> Any:
        """Dask would go on dialling a dead worker for half a minute, and wait for ever to give it a task."""
        job, gone = asyncio.ensure_future(awaited), asyncio.ensure_future(self.gone.wait())
        try:
            await asyncio.wait([job, gone], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
            if not job.done() or job.cancelled() or isinstance(job.exception(), OSError):
                raise self._lost()
            if error := job.exception():
                raise Lost(f"The worker {self.name} failed: {excerpt(f'{type(error).__name__}: {error}')}")
            return job.result()
        finally:
            job.cancel()
            gone.cancel()


def _unpack(parcel: worker.Parcel, folder: Path, sizes: Counter[str]) -> None:
    for name in parcel.gains.keys() & worker.FILES:
        with (folder / name).open("ab") as file:
            sizes[name] += file.write(zlib.decompress(parcel.gains[name]))


class Cluster:
    """Workers may come and go. Each is checked before its first run, and has as many runs at once as threads."""

    def __init__(self, address: str, tell: Callable[[str], None]) -> None:
        self._address, self._tell = address, tell
        self._client: Any = None
        self._workers: dict[_Worker, asyncio.Task[Prices | str]] = {}
        self._had_some = False

    async def open(self, needs: Requirements) -> Prices:
        self._needs = needs
        for name in ("distributed", "distributed.client"):  # They log what we put into words.
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            async with asyncio.timeout(2 * _CONNECT_SECONDS):
                client = Client(self._address, asynchronous=True, timeout=_CONNECT_SECONDS, set_as_default=False)
                self._client = await client
        except Exception as error:
            why = excerpt(str(error.__cause__ or error)) or "no answer"
            raise BadInput(f"Cannot reach a Dask scheduler at {excerpt(self._address)} ({why}).") from None
        await self.places()
        self._tell(f"Checking the workers: {len(self._workers)}." if self._workers else "Waiting for a worker to join.")
        while not await self.places():
            if self._workers and all(isinstance(_verdict(check), str) for check in self._workers.values()):
                raise BadInput("No worker of the cluster can be used.")
            await asyncio.sleep(_POLL_SECONDS)
        return next(verdict for check in self._workers.values() if isinstance(verdict := _verdict(check), dict))

    async def places(self) -> Sequence[WorkSlot]:
        try:
            async with asyncio.timeout(_SILENT_SECONDS):
                threads: dict[str, int] = await self._client.nthreads()
        except Exception:
            for each in self._workers:
                each.gone.set()
            raise Lost(f"The scheduler at {excerpt(self._address)} was lost.") from None
        for each in [each for each in self._workers if each.name not in threads or each.gone.is_set()]:
            each.gone.set()
            self._workers.pop(each).cancel()
        for address in threads.keys() - {each.name for each in self._workers}:
            new = _Worker(self._client, address, threads[address])
            self._workers[new] = asyncio.create_task(self._check(new))
        usable = [each for each, check in self._workers.items() if isinstance(_verdict(check), dict)]
        if self._had_some and not usable:
            self._tell("Waiting for a worker that can be used.")
        self._had_some = bool(usable)
        return usable

    async def close(self) -> None:
        for check in self._workers.values():
            check.cancel()
        if self._client:
            with contextlib.suppress(Exception):
                await asyncio.wait_for(self._client.close(), _CONNECT_SECONDS)

    async def _check(self, new: _Worker) -> Prices | str:
        verdict = await new.check(self._needs)
        if isinstance(verdict, str):
            self._tell(f"The worker {new.name} is not used. {verdict}")
        return verdict


def _verdict(check: asyncio.Task[Prices | str]) -> Prices | str | None:
    return check.result() if check.done() else None
