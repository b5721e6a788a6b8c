"""Plays scenes on somebody's server, with nothing but vanilla's commands, and gives it back as it was."""

import asyncio
import contextlib
import re
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field

from colony.drills.gamerules import drill_gamerules
from colony.drills.platform import Platform
from colony.drills.results import SceneResult, Skipped, StepResult
from colony.drills.runner import cast, perform, state_for
from colony.drills.scene import Scene
from colony.drills.stage import Stage
from colony.drills.variation import varied
from colony.errors import BadInput
from colony.resident.hosting import Hosting
from colony.servers import queries
from colony.servers.commands import CommandRefused
from colony.servers.kicks import explain
from colony.servers.layout import Layout
from colony.servers.login import Login, Refused
from colony.servers.rcon import Rcon
from node_bridge.bot.body import Body
from node_bridge.errors import BridgeError, Disconnected
from primitives.base.words import listed
from primitives.knowledge.surroundings import SIGHT
from primitives.toolset import Toolset
from recipes import load_book

# A player who has just arrived cannot be hurt, for 60 ticks at most.
_DYING_TICKS = 100
_CHUNK_TICKS = 200
_LEAVING_SECONDS = 5


async def players_online(rcon: Rcon) -> list[str]:
    return re.findall(r"\w+", (await rcon.run("list")).partition(":")[2])


def warning(platform: Platform, names: Sequence[str], online: Sequence[str]) -> str:
    """All that `borrowed` and its plays change."""
    if taken := [name for name in online if name.lower() in map(str.lower, names)]:
        raise BadInput(f"The scenes need the names of players who are online: {listed(taken)}. Log them out first.")
    lines = [
        f"Every block and entity from {platform} is destroyed. The stage is built there, and air is left.",
        f"Bots named {listed(names)} log in. Those players lose all they have, die, and come back at the spawn.",
        "The time, the difficulty and game rules such as mob spawning change. They are put back, on Ctrl-C too.",
        "Meanwhile the whole server is on hard, the dead drop their things, and creepers break blocks.",
        "The weather is cleared.",
    ]
    if online:
        lines.append(f"Scenes in which the night is slept through will fail while others are online: {listed(online)}.")
    return "\n".join(f"- {line}" for line in lines)


@dataclass
class RemoteDrills:
    layout: Layout
    login: Login
    rcon: Rcon
    platform: Platform
    tools: Toolset | None = None
    _renewed: set[str] = field(default_factory=set)

    async def play(self, scene: Scene, seed: int = 0) -> SceneResult | Skipped:
        if switches := scene.switches.chosen:
            return Skipped(name=scene.name, seed=seed, why=f"needs the embedded world's {listed(switches)}")
        if scene.aid:
            return Skipped(name=scene.name, seed=seed, why="needs the embedded world for its outside aid")
        if scene.life:
            return Skipped(name=scene.name, seed=seed, why="needs the embedded world for its births")
        if scene.mc_version not in (None, self.login.version):
            return Skipped(name=scene.name, seed=seed, why=f"is for Minecraft {scene.mc_version}")
        if scene.needs_nether:
            return Skipped(name=scene.name, seed=seed, why="needs the Nether, where no stage is built")
        if (fitted := self.platform.fitted(varied(scene, seed))) is None:
            return Skipped(name=scene.name, seed=seed, why="reaches beyond the stage")
        try:
            return await self._play(fitted, seed)
        except Refused:
            raise
        except (CommandRefused, Disconnected) as error:
            problem = str(error if isinstance(error, CommandRefused) else explain(error))
            marks = [
                StepResult(tool=Toolset.built_in().canonical(step.tool), passed=False, false_success=False)
                for step in scene.steps
            ]
            return SceneResult(
                name=scene.name, seed=seed, passed=False, problems=[problem], false_successes=0, steps=[], marks=marks
            )

    async def _play(self, fitted: Scene, seed: int) -> SceneResult:
        stage, perch = Stage(self.rcon, fitted), " ".join(map(str, self.platform.perch))
        await stage.command(f"setblock {perch} minecraft:glass")
        async with contextlib.AsyncExitStack() as stack:
            bodies: list[Body] = []
            stack.push_async_callback(self._dismiss, bodies)
            for number, actor in enumerate(fitted.residents):
                bodies.append(await self.login.join(await self.layout.for_bot(number), actor.name))
                await self._usher(bodies[-1], stage)
            await self._await_chunks(bodies)
            await stage.arrange(bodies[0].wait, self.login.version)
            await stage.command(f"setblock {perch} minecraft:air")
            hosting = Hosting(self.layout, self.login, state_for(fitted, self.login.version, None, self.tools))
            # They are dismissed as bodies, which must die and respawn before they leave.
            bots = await cast(fitted, bodies, hosting)
            return await perform(fitted, seed, bots, stage, self.rcon, timed=False)

    async def _usher(self, body: Body, stage: Stage) -> None:
        if body.name not in self._renewed:
            await self._renew(body)
        self._renewed.discard(body.name)
        x, y, z = self.platform.perch
        await stage.command(f"tp {body.name} {x} {y + 1} {z}")
        # It may have picked something up at the spawn, and a server can force a game mode at each login.
        await self.rcon.run(f"clear {body.name}")
        await self.rcon.run(f"gamemode survival {body.name}")

    async def _await_chunks(self, bodies: list[Body]) -> None:
        """As far as a resident looks, if the server's view distance goes that far."""
        x, y, z = self.platform.perch
        edges = [(x + dx, y, z + dz) for dx, dz in ((SIGHT, 0), (-SIGHT, 0), (0, SIGHT), (0, -SIGHT))]
        await bodies[0].catch_up()
        for _ in range(_CHUNK_TICKS // 2):
            if all([(await body.block(edge)).loaded for body in bodies for edge in edges]):
                break
            await bodies[0].wait(2)
        # A bot that is still reading chunks would come late to a scene whose clock is running.
        await asyncio.gather(*(body.catch_up() for body in bodies))

    async def _renew(self, body: Body) -> None:
        """Players keep their hunger, effects and fire between logins. Only a death resets them all."""
        name = body.name
        await self.rcon.run(f"clear {name}")
        await self.rcon.run(f"experience set {name} 0 levels")
        for _ in range(_DYING_TICKS // 2):
            await self.rcon.run(f"kill {name}")
            await body.catch_up()
            if body.senses.health <= 0:
                break
            await body.wait(2)
        else:
            raise BadInput(f"The server's `kill` does not kill {name}, so one scene would spill into the next.")
        back = asyncio.ensure_future(body.respawn())
        try:
            # Hardcore brings the dead back as spectators, for whom vanilla then loads no chunks.
            while not back.done() and await queries.number(self.rcon, name, "Health") <= 0:
                await asyncio.wait([back], timeout=0.05)
            await self.rcon.run(f"gamemode survival {name}")
            await back
        finally:
            back.cancel()

    async def _dismiss(self, bodies: list[Body]) -> None:
        """They leave from the spawn: a later login on a stage that is gone would be a long fall."""

        async def dismiss(body: Body) -> None:
            try:
                with contextlib.suppress(BridgeError):
                    await self._renew(body)
                    self._renewed.add(body.name)
            finally:
                await body.leave()

        # The stage is levelled before they respawn, or a bed on it would be where its sleeper comes back.
        try:
            for body in bodies:
                await self.rcon.run(f"clear {body.name}")
                await self.rcon.run(f"kill {body.name}")
            await self.platform.level(self.rcon)
        finally:
            await asyncio.gather(*map(dismiss, bodies))
        for _ in range(_LEAVING_SECONDS * 20):
            if not {body.name for body in bodies} & set(await players_online(self.rcon)):
                break
            await asyncio.sleep(0.05)


@contextlib.asynccontextmanager
async def borrowed(
    layout: Layout,
    login: Login,
    rcon: Rcon,
    platform: Platform,
    tell: Callable[[str], None],
    tools: Toolset | None = None,
) -> AsyncIterator[RemoteDrills]:
    async with drill_gamerules(rcon, tell), platform.raised(rcon):
        tell(f"Building the stage at {platform}.")
        await platform.level(rcon)
        load_book(login.version)  # Now, and not while the first scene's clock is running.
        try:
            yield RemoteDrills(layout, login, rcon, platform, tools)
        finally:
            tell("Taking the stage down and putting the settings back.")
