"""The process that plays one run: `python -m colony.bench.player FOLDER`.

Its input is an `Order` and then `Answer`s, and its output `RunReport`s, a line each. It dies when its input ends, and
Node with it, so nothing outlives a bench or a worker that is killed.
"""

import asyncio
import contextlib
import logging
import os
import sys
import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from colony.bench.freeze import engine_here, freeze, own_blueprints
from colony.bench.grant import GrantedBudget
from colony.bench.messages import Answer, Order, RunReport
from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.file import log_whole_process
from colony.llm.budget import Limits
from colony.llm.gateway import Gateway
from colony.llm.secrets import excerpt, redact
from colony.minds.scripted import ScriptedMind
from colony.run.gc_tuning import collecting_seldom
from colony.run.run import Run
from colony.run.saving.save import discard_save
from colony.run.settings import Settings
from colony.run.setup import set_up, timeout_of
from colony.scenario.file import Scenario
from colony.scenario.user_code import UserCode
from node_bridge.bot.senses import DAY
from node_bridge.errors import SetupError
from node_bridge.process.runtime import ensure_runtime
from primitives.base.words import listed

_REPORT_SECONDS = 0.1
_CODE = "code"


class _Play:
    def __init__(self, order: Order, folder: Path, send: Callable[[RunReport], None]) -> None:
        self._order, self._folder, self._send = order, folder, send
        self._scenario = Scenario.model_validate(order.scenario)
        # The cap is the bench's, which has also seen to it that a model without a price may play.
        limits, concurrency = (
            Limits(**self._scenario.budget.model_dump(exclude={"cost_usd"})),
            self._scenario.concurrency,
        )
        self._gateway = Gateway(limits, timeout=timeout_of(self._scenario), concurrency=concurrency, tell=_log)
        self._gateway.budget = self._tab = GrantedBudget(limits, self._announce)
        self._run: Run | None = None
        self._casting: asyncio.Task[Settings] | None = None
        self._stopped = False
        self._no_credit: str | None = None

    def hear(self, answer: Answer) -> None:
        self._tab.granted = answer.granted
        self._gateway.retry_waiting()
        self._stopped |= answer.stop
        if self._stopped and self._run:
            self._run.end("interrupted")
        elif self._stopped and self._casting:  # Its trial decision may be waiting for money, or for the model.
            self._casting.cancel()

    async def play(self) -> RunReport:
        reporting = asyncio.create_task(self._keep_reporting())
        try:
            async with self._gateway:
                ended, detail = await self._play()
        except (BadInput, SetupError) as wrong:
            ended, detail = "refused", excerpt(str(wrong), 800)
        except Exception as bug:
            logging.exception("The run crashed")
            ended, detail = "crashed", excerpt(f"{type(bug).__name__}: {bug}")
        reporting.cancel()
        # A run that was resumed by hand would no longer be the plan's.
        with contextlib.suppress(OSError):
            discard_save(self._folder)
        return RunReport(done=1, spent=self._tab.owed, ended=ended, detail=detail)

    async def _play(self) -> tuple[str, str | None]:
        self._require_frozen()
        # The control's residents have neither a model nor a mind.
        gateway = self._gateway if any(each.model or each.mind for each in self._scenario.residents) else None
        # The bench sends code only with --allow-code.
        scenario, code = self._scenario.with_code_from(self._folder / _CODE), UserCode(allowed=True, alone=True)
        self._casting = asyncio.create_task(set_up(scenario, self._folder, gateway, self._order.named, code=code))
        await asyncio.wait([self._casting])
        if self._casting.cancelled():
            return "interrupted", None
        for event in self._gateway.unrecorded:
            if isinstance(event, events.Limit) and event.limit == "balance":
                return "no_credit", excerpt(event.message, 500)
        settings = self._casting.result()
        if gateway is None:  # The control plays as in `colony run`, where no stand-in vets the script's calls.
            settings = replace(settings, thinking=replace(settings.thinking, fallback=ScriptedMind()))
        if self._stopped:
            return "interrupted", None
        run = self._run = Run(settings, ensure_runtime(_log), _log, gateway, readers=[self._watch_the_account])
        with collecting_seldom():
            summary = await run.play()
        self._require_frozen()  # Node loads its files later than we did.
        if self._no_credit:
            return "no_credit", excerpt(self._no_credit, 500)
        if summary.get("unwritten_events"):
            return "disk_full", "The disk had no room for the run's ledger."
        if summary["ended"] != "interrupted" and (silence := run.silence.complaint("provider_error")):
            return "refused", excerpt(silence, 500)  # Useless or late answers are the model's own, and are ranked.
        return summary["ended"], run.tally.ended.detail if run.tally.ended else None

    def _require_frozen(self) -> None:
        if changed := self._order.frozen.differences(freeze(engine_here(), self._scenario, own_blueprints())):
            raise BadInput(f"The {listed(changed)} here are not those that the bench began with.")

    def _announce(self, limit: events.Limit) -> None:
        self._gateway.record(limit)

    def _watch_the_account(self, event: events.Event) -> None:
        if isinstance(event, events.Limit) and event.limit == "balance" and self._run:
            self._no_credit = event.message
            asyncio.get_running_loop().call_soon(self._run.end, "interrupted")

    async def _keep_reporting(self) -> None:
        first_time = None
        while True:
            report = self._tab.report()
            if self._run and (now := self._run.tally.time):
                first_time = first_time or now
                report.done = min(1, (now - first_time) / (self._scenario.days * DAY))
            self._send(report)
            await asyncio.sleep(_REPORT_SECONDS)


def _log(text: str) -> None:
    with contextlib.suppress(OSError):
        print(redact(text), file=sys.stderr, flush=True)


def _unpack_blueprints(order: Order, folder: Path) -> None:
    """The bench's take the place of this machine's."""
    os.environ["COLONY_BLUEPRINTS"], os.environ["XDG_CONFIG_HOME"] = str(folder / "blueprints"), str(folder)
    for name, text in order.blueprints.items():
        (folder / "blueprints").mkdir(exist_ok=True)
        (folder / "blueprints" / name).write_bytes(text)


def _unpack_code(order: Order, folder: Path) -> None:
    for name, source in order.code.items():
        (file := folder / _CODE / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(source)


async def _serve(folder: Path, inbox: BinaryIO, outbox: BinaryIO) -> None:
    def send(report: RunReport) -> None:
        outbox.write(report.model_dump_json().encode() + b"\n")
        outbox.flush()

    def listen() -> None:
        try:
            for line in inbox:
                loop.call_soon_threadsafe(play.hear, Answer.model_validate_json(line))
        finally:
            os._exit(1)

    loop, order = asyncio.get_running_loop(), Order.model_validate_json(inbox.readline())
    _unpack_blueprints(order, folder)
    _unpack_code(order, folder)
    play = _Play(order, folder, send)
    threading.Thread(target=listen, daemon=True).start()
    send(await play.play())
    os._exit(0)  # Python would wait for the listener's hold on the input.


if __name__ == "__main__":
    reports = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Node inherits the output, and must not write among the reports.
    log_whole_process()
    asyncio.run(_serve(Path(sys.argv[1]), sys.stdin.buffer, reports))
