"""The official MCP client, with a 60 s limit on calls, smelts 16 ore in real time: `python -m benchmarks.mcp_smelting`.

The ingots are counted by the server, over RCON.
"""

import asyncio
import itertools
import os
import secrets
import subprocess
import sys
import tempfile
import time
from typing import Any

from mcp import Client, StdioServerParameters

from colony.servers import rcon
from colony.servers.remote import parse_address

ORE, LIMIT_SECONDS = 16, 60


def main() -> int:
    password = secrets.token_urlsafe(16)
    serve = [sys.executable, "-m", "colony", "server", "--flat", "--port", "0"]
    environment = os.environ | {"COLONY_RCON_PASSWORD": password}
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, env=environment) as server,
    ):
        try:
            game, console = (line.rpartition(" at ")[2].strip() for line in itertools.islice(server.stdout or (), 2))
            return 0 if asyncio.run(smelt(game, console, password, folder)) else 1
        finally:
            server.terminate()


async def smelt(game: str, console: str, password: str, folder: str) -> bool:
    arguments, environment = ["-m", "colony", "mcp", "--server", game], os.environ | {"COLONY_DATA_DIR": folder}
    began, lengths, signs = time.monotonic(), list[float](), list[float]()

    async def heard(progress: float, total: float | None, message: str | None) -> None:
        signs.append(time.monotonic())

    async with Client(StdioServerParameters(command=sys.executable, args=arguments, env=environment)) as client:
        await client.list_tools()
        print(f"Tools listed {time.monotonic() - began:.1f} s after the process was started.")

        async def call(tool: str, **args: object) -> Any:
            signs.append(asked := time.monotonic())
            result = await client.call_tool(tool, args, read_timeout_seconds=LIMIT_SECONDS, progress_callback=heard)
            signs.append(time.monotonic())
            lengths.append(signs[-1] - asked)
            return result.structured_content

        await call("view")
        async with rcon.connect(parse_address(console), password) as operator:
            for gift in (f"raw_iron {ORE}", "coal 2", "furnace 1"):
                await operator.run(f"give Ada {gift}")
            lengths.clear()
            signs.clear()
            result = await call("smelt", item="raw_iron", count=ORE)
            while result["status"] == "working":
                print(result["message"], flush=True)
                result = await call("keep_waiting")
            counted = await operator.run("clear Ada minecraft:iron_ingot 0")
    silence = max(after - before for before, after in itertools.pairwise(signs))
    print(f"{result['status']}: {result['message']}\nThe server: {counted}")
    print(f"{sum(lengths):.1f} s, {len(lengths)} calls, the longest {max(lengths):.1f} s; silent for {silence:.1f} s.")
    return result["status"] == "done" and counted.startswith(f"Found {ORE} ")


if __name__ == "__main__":
    sys.exit(main())
