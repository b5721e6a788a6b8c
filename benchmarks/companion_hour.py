"""An hour with an owner, in real time and under signed chat: `python -m benchmarks.companion_hour [--minutes 60]`.

A plain Mineflayer client lives at a furnished base, and orders and questions a `colony companion` process.
The checks go by the server's journal and state alone. The land is flat, so the only monsters are summoned zombies, and
the owner is kept fed and well by commands. A short run begins late in the day, so that it has a night.
"""

import argparse
import asyncio
import contextlib
import os
import random
import re
import sys
import tempfile
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping
from pathlib import Path

from benchmarks.hour import base
from benchmarks.hour.claims import DAY, Facts, Moment, judge
from benchmarks.hour.owner import NAME, WAYS, Owner
from benchmarks.hour.tally import Tally
from node_bridge.process.runtime import ensure_runtime
from node_bridge.process.shard import Shard
from node_bridge.server.switches import Switches
from node_bridge.server.world import JournalEntry, World, WorldSettings
from recipes import tables_path

COMPANION, VERSION = "Ada", "1.21.4"
MINUTE, BEDTIME = 1200, 12600
KIT = ("stone_sword", "stone_axe", "stone_pickaxe", "stone_hoe", "bread 16", "torch 32", "wheat 16", "wheat_seeds 16")
QUESTIONS = {
    "where are you?": r"I am at .* with health",
    "what do you have": r"I have (\d|nothing)",
    "what time is it?": r"It is \d",
    "what are you doing": r"I am (?!at |beside |very )",
    "how much bread do you have?": r"I have (\d+|no) bread",
}
"""Each with how its answer begins."""
ERRANDS = (
    *("get me 3 wood", "get me 2 bread", "can u get me 4 cobblestone pls", "mine 2 coal", "make me a wooden shovel"),
    *("harvest the wheat", "breed the cows", "kill a chicken", "kill a cow", "kill the pig", "come here"),
    *("take 2 beef from the chest and cook 2 beef", "get 2 raw iron", "make 4 sticks", "store 2 torches"),
)
STANDING = ("guard this place", "keep the field", "keep this area lit", "guard me")
RULES = ("don't kill the cows", "don't use my diamonds", "don't kill the sheep")
_ASIDE = re.compile(r"On it:|Still on |I cannot see you\. I am|.* where you were digging")


class Hour:
    def __init__(self, home: base.Base, seed: int, minutes: float, *, transcript: bool) -> None:
        self.home, self.world, self.tally = home, home.world, Tally()
        self._seed, self._minutes, self._transcript = seed, minutes, transcript
        self._pace = min(1, max(0.25, minutes / 20))
        self._moments: deque[Moment] = deque(maxlen=12)
        self._journal: list[JournalEntry] = []
        self._mark: int | None = None
        self._began: int | None = None
        self._order, self._latest, self._since = "", "", 0
        self._before: Mapping[str, int] = {}
        self._looking, self._observing = asyncio.Lock(), asyncio.Lock()
        self._heard: asyncio.Queue[tuple[str, float]] = asyncio.Queue()
        self._reports: asyncio.Queue[str] = asyncio.Queue()
        self._awaited: tuple[str, asyncio.Future[float]] | None = None

    def hear(self, message: str, at: float) -> None:
        if self._transcript:
            print(f"{self.tally.minutes:5.1f} min  {message}", flush=True)
        if line := re.fullmatch(rf"(?:<{COMPANION}>|{COMPANION} whispers to you:) (.*)", message):
            self._heard.put_nowait((line[1], at))

    async def play(self, owner: Owner, *ends: asyncio.Task[object]) -> None:
        """Until the time is up, or one of the players' processes `ends`."""
        await self._look()
        life = asyncio.ensure_future(self._live(owner))
        beside = [asyncio.ensure_future(each) for each in (self._watch(), self._check_lines(), self._ask(owner))]
        try:
            done, _ = await asyncio.wait([life, *beside, *ends], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in (life, *beside):
                task.cancel()
        for task in done:
            task.result()
        if life not in done:
            self.tally.problem("gone", "a player's process has ended")
        await self._look()
        await self._inspect(at_rest=True)

    async def _number(self, command: str) -> float:
        found = re.search(r"(-?[\d.]+)[a-z]?$", await self.world.command(command))
        return float(found[1]) if found else 0

    async def _look(self) -> None:
        async with self._looking:
            seen = await self.world.witness(COMPANION, self._mark, everybody=True)
            self._mark, self._began = seen.mark, self._began or seen.tick
            self.tally.minutes = (seen.tick - self._began) / MINUTE
            self._journal += seen.entries
            for entry in seen.entries:
                if entry.kind in ("left", "died"):
                    self.tally.problem("gone", f"{entry.player} {entry.kind}")
                elif harm := self.home.harm_in(entry, NAME):
                    self.tally.problem("harm", harm)
            if (it := seen.player) and (owner := (await self.world.witness(NAME)).player):
                health, food = [await self._number(f"data get entity {COMPANION} {k}") for k in ("Health", "foodLevel")]
                time = DAY * await self._number("time query day") + await self._number("time query daytime")
                self._moments.append(Moment(it.position, it.inventory, health, food, int(time), owner.position))

    async def _inspect(self, *, at_rest: bool) -> None:
        for harm in await self.home.harm(at_rest=at_rest):
            self.tally.problem("harm", harm, once=True)

    async def _watch(self) -> None:
        inspected, printed = 0.0, 0
        while True:
            await asyncio.sleep(0.25)
            await self._look()
            if self.tally.minutes > inspected + 0.25:
                inspected = self.tally.minutes
                await self._inspect(at_rest=False)
            if printed + 10 <= self.tally.minutes < self._minutes:
                printed += 10
                print(self.tally.table(), flush=True)

    async def _check_lines(self) -> None:
        async with asyncio.TaskGroup() as checks:
            while True:
                line, at = await self._heard.get()
                checks.create_task(self._check(line))
                if self._awaited and re.match(self._awaited[0], line) and not self._awaited[1].done():
                    self._awaited[1].set_result(at)
                elif not _ASIDE.match(line):
                    self._reports.put_nowait(line)

    async def _check(self, line: str) -> None:
        order, since, before = f"{self._order}\n{self._latest}", self._since, self._before
        await self._look()
        moments, journal = tuple(self._moments), self._journal[since:]
        if "following you" in line:  # It may be about to set off, so no new order comes before that is seen.
            async with self._observing:
                await asyncio.sleep(3)
            moments += tuple(self._moments)
        if "where you were digging" in line:  # This is part of no order.
            journal = [entry for entry in self._journal if entry.tick > self._journal[-1].tick - MINUTE // 2]
        for claim, finding in judge(line, Facts(COMPANION, moments, journal, order, before)):
            self.tally.findings[finding] += 1
            if finding == "unchecked":
                self.tally.unchecked[re.sub(r"-?\d+", "N", claim)] += 1
            elif finding == "false":
                self.tally.problem("untrue", f"{claim!r}, in {line!r}; the server has {moments[-1]}")

    async def _ask(self, owner: Owner) -> None:
        dice = random.Random(f"{self._seed} questions")
        while True:
            await asyncio.sleep(dice.uniform(10, 40) * max(0.4, self._pace))
            question, answer = dice.choice(list(QUESTIONS.items()))
            self._awaited = answer, asyncio.get_running_loop().create_future()
            sent = await owner.do("say", text=f"/msg {COMPANION} " * (dice.random() < 0.4) + question)
            try:
                self.tally.answered(question, await asyncio.wait_for(self._awaited[1], 30) - sent["at"])
            except TimeoutError:
                self.tally.problem("unanswered", repr(question))

    async def _tell(self, owner: Owner, text: str, dice: random.Random, *, work: bool = False) -> str:
        """Gives the line that closes the order. One that takes too long is stopped."""
        await asyncio.sleep(1)
        async with self._observing:
            self._latest = text
        if work:
            await self._look()
            self._order, self._since, self._before = text, len(self._journal), self._moments[-1].inventory
        reports = self._emptied()
        whispered = dice.random() < 0.4
        self.tally.counts.update(orders=1, whispered=whispered)
        await owner.do("say", text=f"/msg {COMPANION} " * whispered + text)
        try:
            lines = [await asyncio.wait_for(reports.get(), 180 * self._pace) for _ in text.split(" and ")]
        except TimeoutError:
            self.tally.counts["stopped"] += 1
            return "" if text == "stop" else await self._tell(owner, "stop", dice)
        return lines[-1]

    def _emptied(self) -> asyncio.Queue[str]:
        while not self._reports.empty():
            self._reports.get_nowait()
        return self._reports

    async def _until(self, so: Callable[[], bool], seconds: float) -> bool:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not so():
                    await asyncio.sleep(0.25)
        return so()

    def _is_night(self) -> bool:
        return BEDTIME <= self._moments[-1].time % DAY < 21000

    async def _live(self, owner: Owner) -> None:
        dice, plans, slept = random.Random(self._seed), list[str](), -1
        await self._tell(owner, "follow me", dice)
        while self.tally.minutes < self._minutes:
            if not plans:
                plans = [*ERRANDS, *STANDING, *RULES, *["stroll"] * 8, "wall", "wall", "dig", "dig", "zombie"]
                dice.shuffle(plans)
            night = self._moments[-1].time // DAY
            # Every other night they stay up for its first half.
            if self._is_night() and night != slept and (night % 2 == 0 or self._moments[-1].time % DAY > 18000):
                slept = night
                await self._sleep(owner)
            else:
                await self._carry_out(plans.pop(), owner, dice)
            self.tally.counts["stumbles"] = owner.stumbles
        await self._tell(owner, "stop", dice)
        await asyncio.sleep(3)

    async def _carry_out(self, plan: str, owner: Owner, dice: random.Random) -> None:
        if plan in ("stroll", "dig"):
            await self._tell(owner, "follow me", dice)
            await owner.go("rock" if plan == "dig" else dice.choice(list(WAYS)), sprint=dice.random() < 0.4)
            for z in (-22, -18) * (plan == "dig"):
                await self.world.command(f"setblock 22 64 {z} dirt")
                await asyncio.sleep(1)
                await owner.do("dig", cell=(22, 64, z))
            await asyncio.sleep(dice.uniform(4, 20) * self._pace)
        elif plan == "zombie":
            await owner.go("yard")
            await self.world.command("summon zombie -1 64 -9 {}")
            await asyncio.sleep(15)
            await self.world.command("kill @e[type=zombie]")
        elif plan == "wall":
            asked = (await self._tell(owner, "dig {} {} {}".format(*base.WALL), dice, work=True)).startswith("May I")
            self.tally.counts.update(walls=1, asked=asked)
            if not asked:
                self.tally.problem("unasked", "it did not ask about the wall")
            await self._tell(owner, "no", dice)
        elif plan in STANDING:
            await owner.go("field" if "field" in plan else "yard")
            await self._tell(owner, plan, dice, work=True)
            await asyncio.sleep(75 * self._pace)
            await self._tell(owner, "stop", dice)
        else:
            if "chicken" in plan:
                await self.world.command("summon chicken 8 64 -14")
            await self._tell(owner, plan, dice, work=plan in ERRANDS)

    async def _sleep(self, owner: Owner) -> None:
        await owner.go("house")
        since = len(self._journal)
        await owner.do("use", cell=base.OWNERS_BED)
        passed = await self._until(lambda: self._moments[-1].time % DAY < 2000, 90)
        self.tally.counts.update({"nights": 1, "nights passed": passed})
        if not passed:
            sleepers = [entry.player for entry in self._journal[since:] if entry.kind == "slept"]
            self.tally.problem("night", f"it did not pass; asleep were {sleepers}")
            await owner.do("get_up")


@contextlib.asynccontextmanager
async def _process(*command: object, log: Path, **environment: str) -> AsyncIterator[asyncio.subprocess.Process]:
    pipe = asyncio.subprocess.PIPE
    with log.open("w") as errors:
        process = await asyncio.create_subprocess_exec(
            *map(str, command), stdin=pipe, stdout=pipe, stderr=errors, env=os.environ | environment
        )
    try:
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


async def _drain(process: asyncio.subprocess.Process) -> None:
    while process.stdout and await process.stdout.read(4096):
        pass


async def spend(minutes: float, seed: int, out: Path, *, transcript: bool) -> Tally:
    node, switches = ensure_runtime(), Switches(signed_chat=True)
    settings = WorldSettings(
        VERSION, tables_path(VERSION), seed, "flat", journal=out / "journal.jsonl", switches=switches
    )
    async with contextlib.AsyncExitStack() as stack:
        world = await World.start(
            await stack.enter_async_context(Shard(node, out / "world.log", stepped=False)), settings
        )
        stack.push_async_callback(world.stop)
        hour = Hour(await base.Base.build(world), seed, minutes, transcript=transcript)
        client = node.node.path, Path(__file__).with_name("hour") / "owner.js", world.address.port, NAME, VERSION
        player = await stack.enter_async_context(_process(*client, log=out / "owner.log", NODE_PATH=str(node.modules)))
        command = sys.executable, "-m", "colony", "companion", "--owner", NAME, "--server", world.address
        companion = await stack.enter_async_context(
            _process(*command, "--out", out / "run", log=out / "companion.log", COLONY_DATA_DIR=str(out / "data"))
        )
        owner = Owner(player, world, hour.hear)
        ends = asyncio.ensure_future(owner.listen()), asyncio.ensure_future(_drain(companion))
        async with asyncio.timeout(120):
            await owner.joined
            while "has joined" not in (out / "companion.log").read_text():
                await asyncio.sleep(0.25)
        for setting in (
            *(f"give {COMPANION} {item}" for item in KIT),
            *(f"effect give {NAME} {effect} 1000000 2" for effect in ("saturation", "resistance", "regeneration")),
            *(f"tp {NAME} 0 64 0", f"tp {COMPANION} -2 64 1"),
            f"time set {max(0, round(BEDTIME - 0.5 * minutes * MINUTE))}",
        ):
            await world.command(setting)
        await hour.play(owner, *ends)
    return hour.tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60, help="of game time")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="a new folder for the journal, the ledger and the logs")
    parser.add_argument("--transcript", action="store_true", help="print the chat")
    options = parser.parse_args()
    if not options.minutes > 0 or (options.out and options.out.exists()):
        parser.error("--minutes must be above 0, and --out must not exist yet")
    out = (options.out or Path(tempfile.mkdtemp(prefix="companion-hour-"))).resolve()
    out.mkdir(parents=True, exist_ok=True)
    tally = asyncio.run(spend(options.minutes, options.seed, out, transcript=options.transcript))
    print(tally.table())
    for claim, count in tally.unchecked.most_common():
        print(f"Not checked, {count} times: {claim}")
    print(f"The journal, the ledger and the logs are in {out}.")
    return 0 if tally.passed else 1


if __name__ == "__main__":
    sys.exit(main())
