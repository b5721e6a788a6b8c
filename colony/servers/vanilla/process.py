"""A server from its start, through being ready, to a stop that saves."""

import asyncio
import contextlib
import sys
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from pathlib import Path

from colony.errors import BadInput
from colony.ledger.file import sole_use
from colony.servers.remote import parse_address, version_at
from colony.servers.vanilla import log
from colony.servers.vanilla.home import Home
from colony.servers.vanilla.jars import jars_folder
from colony.servers.vanilla.java import java_environment
from colony.servers.vanilla.plan import LOOPBACK, ServerPlan
from node_bridge.process.apart import APART
from node_bridge.types import Address
from primitives.base.words import clipped, printable

_SILENT_SECONDS = 300
_NEWS_SECONDS = 5


@dataclass(frozen=True)
class Vanilla:
    """`rcon` comes with its password. `ended` gives Java's exit status."""

    home: Home
    address: Address
    version: str
    rcon: tuple[Address, str] | None = field(repr=False)
    ended: "asyncio.Task[int]"

    @property
    def trouble(self) -> str | None:
        """Once it has ended: why, unless it was told to stop and did."""
        status, output = self.ended.result(), log.tail(self.home.log)
        if status in (0, 143) and log.STOPPED.search(output) and not log.CRASHED.search(output):
            return None
        return f"The server ended without a clean stop. {log.why_it_ended(self.home.log, status)}"


@contextlib.asynccontextmanager
async def running(plan: ServerPlan, tell: Callable[[str], None]) -> AsyncIterator[Vanilla]:
    home = plan.home
    with contextlib.ExitStack() as stack:
        try:
            home.path.mkdir(parents=True, exist_ok=True)
            stack.enter_context(sole_use(home.path))
            if not home.eula_accepted:
                home.record_consent()
            if plan.changes and (copy := home.amend(plan.changes)):
                tell(f"The settings as they were are in {copy}.")
            address, rcon = _addresses(home)
            keeper = await _start(plan)
        except OSError as error:
            raise BadInput(f"Cannot start a server in {home.path}: {error.strerror}.") from None
        assert keeper.stdin
        ended = asyncio.create_task(keeper.wait())
        try:
            tell(f"Starting {plan.jar.name} in {home.path}, on Java {plan.java.version}.")
            await _until_ready(home, ended, tell, with_rcon=rcon is not None)
            yield Vanilla(home, address, await version_at(address, plan.version), rcon, ended)
        finally:
            if not ended.done():
                tell("Stopping the server, which saves its world.")
            keeper.stdin.close()
            await asyncio.shield(ended)


async def _start(plan: ServerPlan) -> asyncio.subprocess.Process:
    # The jar unpacks its libraries once, into the cache, and not into every world's folder.
    java = (plan.java.path, f"-DbundlerRepoDir={jars_folder()}", "-jar", plan.jar, "nogui")
    # Output goes to a file, which outlives us.
    with plan.home.new_log() as output:
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-I", Path(__file__).with_name("keeper.py"), *java),
            cwd=plan.home.path,
            env=java_environment(),
            stdin=asyncio.subprocess.PIPE,
            stdout=output,
            stderr=output,
            **APART,
        )


def _addresses(home: Home) -> tuple[Address, tuple[Address, str] | None]:
    settings = home.properties
    host = settings["server-ip"].strip()
    host = LOOPBACK if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    try:
        game, rcon = (parse_address(f"{host}:{settings[key].strip()}") for key in ("server-port", "rcon.port"))
    except BadInput as wrong:
        raise BadInput(f"In {home.properties_file}: {wrong}") from None
    password = settings["rcon.password"]
    return game, (rcon, password) if password and settings["enable-rcon"].lower() == "true" else None


async def _until_ready(home: Home, ended: "asyncio.Task[int]", tell: Callable[[str], None], *, with_rcon: bool) -> None:
    clock = asyncio.get_running_loop().time
    awaited = {log.READY, log.RCON_UP} if with_rcon else {log.READY}
    output, heard, told = "", clock(), clock()
    while awaited:
        await asyncio.wait([ended], timeout=0.1)
        before, output = output, log.tail(home.log)
        if ended.done() or (with_rcon and log.RCON_FAILED.search(output)):
            why = log.why_it_ended(home.log, ended.result() if ended.done() else None)
            raise BadInput(f"The server did not start. {why}")
        awaited = {sign for sign in awaited if not sign.search(output)}
        if output != before:
            heard = clock()
            if heard - told > _NEWS_SECONDS and (news := log.PROGRESS.findall(output)):
                told = heard
                tell(f"  {clipped(printable(news[-1]), 100)}")
        elif clock() - heard > _SILENT_SECONDS:
            raise BadInput(f"The server is not ready, and has been silent for five minutes. See {home.log}.")
