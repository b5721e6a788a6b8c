"""Stands in for `java -jar server.jar`. It reads and writes a vanilla server's files, and prints its log lines.

The jar's `role` says how it behaves: "world" serves the embedded world, "idle" only listens, and anything else is
printed as its last words.
"""

import asyncio
import contextlib
import gzip
import json
import os
import socket
import sys
import tempfile
import zipfile
from pathlib import Path

WORLD = Path("world")


def log(text, level="INFO"):
    print(f"[12:00:00] [Server thread/{level}]: {text}", flush=True)


async def embedded_world(stack, settings, version):
    from node_bridge.process.runtime import ensure_runtime
    from node_bridge.process.shard import Shard
    from node_bridge.server.world import World, WorldSettings
    from recipes import tables_path

    logs, file = Path(stack.enter_context(tempfile.TemporaryDirectory())), WORLD / "embedded.json.gz"
    shard = await stack.enter_async_context(Shard(ensure_runtime(), logs / "world.log", stepped=False))
    ports = int(settings["server-port"]), int(settings["rcon.port"])
    land = int(settings.get("level-seed", 0)), "flat" if "flat" in settings.get("level-type", "") else "natural"
    listening = settings["server-ip"], *ports, settings["rcon.password"]
    saved = file if file.exists() else None
    world = await World.start(shard, WorldSettings(version, tables_path(version), *land, *listening, saved=saved))
    stack.push_async_callback(world.save, file)


async def serve(jar):
    version, role = json.loads(jar.read("version.json"))["id"], jar.read("role").decode()
    lines = Path("server.properties").read_text().splitlines()
    settings = dict(line.split("=", 1) for line in lines if "=" in line)
    Path("seen.json").write_text(json.dumps({"pid": os.getpid(), "environment": list(os.environ)}))
    if "eula=true" not in Path("eula.txt").read_text():
        return log("You need to agree to the EULA in order to run the server. Go to eula.txt for more info.")
    if role not in ("world", "idle"):
        return print(role)
    address = settings["server-ip"], int(settings["server-port"])
    try:
        socket.create_server(address).close()
    except OSError:
        return log("**** FAILED TO BIND TO PORT!", "WARN")
    WORLD.mkdir(exist_ok=True)
    async with contextlib.AsyncExitStack() as stack:
        if role == "world":
            await embedded_world(stack, settings, version)
        else:
            await asyncio.start_server(lambda _, writer: writer.close(), *address)
        log('Done (1.234s)! For help, type "help"')
        if settings.get("enable-rcon") == "true":
            log(f"RCON running on {settings['server-ip']}:{settings.get('rcon.port', 25575)}")
        # As vanilla does, it goes on when its input merely ends.
        if await asyncio.to_thread(sys.stdin.readline) != "stop\n":
            await asyncio.Event().wait()
        log("Stopping server")
        log("Saving worlds")
    name = b"\x08\x00\x04Name" + len(version).to_bytes(2) + version.encode()
    (WORLD / "level.dat").write_bytes(gzip.compress(b"\x0a\x00\x07Version\x03\x00\x02Id\0\0\x10\x0a" + name + b"\0"))
    return None


asyncio.run(serve(zipfile.ZipFile(sys.argv[sys.argv.index("-jar") + 1])))
