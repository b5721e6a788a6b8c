import asyncio
import contextlib
import os
import socket
import subprocess
import sys
import time
import tomllib

import psutil
import pytest
from hypothesis import settings

from colony.drills.runner import staged
from colony.drills.scene import Scene
from colony.servers.layout import Layout, Speed
from node_bridge.process.runtime import ensure_runtime

settings.register_profile("steady", derandomize=True, deadline=None, database=None)
settings.load_profile("steady")

# These import modules that Windows lacks.
_POSIX_ONLY = ["console/test_console.py", "faults/test_full_disk.py", "servers/test_vanilla_commands.py"]
collect_ignore = _POSIX_ONLY if sys.platform == "win32" else []


@pytest.fixture(scope="session", autouse=True)
def runtime():
    installed = ensure_runtime()
    os.environ["COLONY_NODE_MODULES"] = str(installed.modules)
    return installed


@pytest.fixture(scope="session", autouse=True)
def no_mojang():
    """The version manifest is looked for at a port of ours that refuses."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        os.environ["COLONY_MC_MANIFEST"] = f"http://127.0.0.1:{deaf.getsockname()[1]}/manifest.json"
        yield


@pytest.fixture(scope="session", autouse=True)
def no_lan():
    """Worlds opened to LAN are listened for on loopback alone."""
    os.environ["COLONY_LAN_INTERFACE"] = "127.0.0.1"


@pytest.fixture(scope="session", autouse=True)
def compiled_once(tmp_path_factory):
    """Where bytecode may not be written beside the source, each of the tests' many commands would compile it anew."""
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ["PYTHONPYCACHEPREFIX"] = str(tmp_path_factory.mktemp("bytecode"))


class Theatre:
    """An event loop with Node processes behind it, on which scenes are staged."""

    def __init__(self, runtime, logs, speed):
        self.loop = asyncio.Runner()
        self.stack = contextlib.AsyncExitStack()
        self.layout = Layout(self.stack, runtime, logs, speed)

    def run(self, coroutine):
        return self.loop.run(asyncio.wait_for(coroutine, 180))

    def stage(self, toml, script):
        """Arranges a scene, given without name or steps, and runs `script(residents, stage)` in it."""
        written = tomllib.loads(toml)
        steps = [{"who": written["residents"][0]["name"], "tool": "wait"}]
        scene = Scene.model_validate({"name": "test", "steps": steps, **written})

        async def play():
            async with staged(self.layout, scene) as (bots, stage):
                return await script({name: bot.resident for name, bot in bots.items()}, stage)

        return self.run(play())

    def close(self):
        self.run(self.stack.aclose())
        self.loop.close()


@pytest.fixture(scope="session")
def stepped(runtime, tmp_path_factory):
    with contextlib.closing(Theatre(runtime, tmp_path_factory.mktemp("logs"), Speed())) as theatre:
        yield theatre


@pytest.fixture
def real_time(runtime, tmp_path):
    with contextlib.closing(Theatre(runtime, tmp_path, Speed(1))) as theatre:
        yield theatre


@pytest.fixture(params=["stepped", "real_time"])
def either_clock(request):
    return request.getfixturevalue(request.param)


class Command:
    """The `colony` command, as a process in an empty folder."""

    def __init__(self, folder):
        self.folder, self.started = folder, []

    def start(self, *arguments, **environment):
        process = subprocess.Popen(
            [sys.executable, "-m", "colony", *map(str, arguments)],
            cwd=self.folder,
            env={name: value for name, value in (os.environ | environment).items() if value is not None},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.started.append(process)
        return process

    def __call__(self, *arguments, **environment):
        return self.finish(self.start(*arguments, **environment))

    def finish(self, process):
        out, err = process.communicate(timeout=240)
        assert "Traceback" not in err, err
        return subprocess.CompletedProcess(process.args, process.returncode, out, err)

    def until(self, condition, seconds=60):
        due = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < due, "waited in vain"
            time.sleep(0.05)
        return result


@pytest.fixture
def colony(tmp_path):
    command = Command(tmp_path)
    yield command
    for process in command.started:
        if process.poll() is None:
            for member in [*psutil.Process(process.pid).children(recursive=True), process]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    member.kill()
            process.communicate()
