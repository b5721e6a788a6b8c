"""Finds Node, and installs the locked npm packages into the user's cache."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from node_bridge.errors import SetupError
from node_bridge.process.environment import node_environment, npm_environment
from node_bridge.process.held_files import rename

JS = Path(__file__).parents[1] / "js"
OLDEST_NODE = 20
_LOCK = JS / "package-lock.json"
_GET_NODE = f"Install Node {OLDEST_NODE} or later from https://nodejs.org, or set NODE_BIN to one."

Progress = Callable[[str], None]


class _Streams(TypedDict):
    stdin: int
    encoding: str
    errors: str


# Node writes UTF-8 whatever the locale. On Windows, a child can hang on an input that a thread of ours is reading.
_PLAIN = _Streams(stdin=subprocess.DEVNULL, encoding="utf-8", errors="replace")


@dataclass(frozen=True)
class Node:
    path: Path
    version: str


@dataclass(frozen=True)
class Runtime:
    """A Node that is new enough, and a complete `node_modules`."""

    node: Node
    modules: Path


def find_node() -> Node:
    wanted = os.environ.get("NODE_BIN") or "node"
    path = shutil.which(wanted)
    if path is None:
        raise SetupError(f"Node was not found (looked for {wanted!r}). {_GET_NODE}")
    try:
        version = subprocess.run(
            [path, "--version"], capture_output=True, timeout=30, check=True, **_PLAIN, env=node_environment()
        ).stdout
    except (OSError, subprocess.SubprocessError) as error:
        raise SetupError(f"{path} does not run ({error}). {_GET_NODE}") from error
    match = re.match(r"v((\d+)\.\d+\.\d+)", version)
    if match is None:
        raise SetupError(f"{path} is not Node. {_GET_NODE}")
    if int(match[2]) < OLDEST_NODE:
        raise SetupError(f"Node {match[1]} at {path} is too old. {_GET_NODE}")
    return Node(Path(path), match[1])


def cache_folder() -> Path:
    return Path(os.environ.get("COLONY_CACHE_DIR") or user_cache_path("colony-bridge")).absolute()


def install_folder() -> Path:
    """Named after the lock file, so that releases with different packages never share one."""
    return cache_folder() / f"npm-{hashlib.sha256(_LOCK.read_bytes()).hexdigest()[:12]}"


def _locked() -> dict[str, str]:
    packages = json.loads(_LOCK.read_bytes())["packages"]
    return {path: p["version"] for path, p in packages.items() if path and not p.get("dev") and not p.get("optional")}


def missing_packages(folder: Path) -> list[str]:
    """The locked packages that are absent from an install, or there in another version."""

    def installed(path: str) -> object:
        try:
            return json.loads((folder / path / "package.json").read_bytes()).get("version")
        except (OSError, ValueError):
            return None

    return [path.rpartition("node_modules/")[2] for path, version in _locked().items() if installed(path) != version]


def load_problem(runtime: Runtime) -> str | None:
    """Why Node cannot load the bots' and the world's code, if it cannot."""
    script = "require('minecraft-data')('1.21.4').protocol; for (const file of process.argv.slice(1)) require(file)"
    trial = subprocess.run(
        [runtime.node.path, "-e", script, JS / "bot" / "body.js", JS / "world"],
        env={**node_environment(), "NODE_PATH": str(runtime.modules)},
        capture_output=True,
        check=False,
        **_PLAIN,
    )
    if trial.returncode == 0:
        return None
    return next((line for line in trial.stderr.splitlines() if re.match(r"\w*Error", line)), "Node crashed")


def ensure_runtime(progress: Progress = lambda _: None, *, reinstall: bool = False) -> Runtime:
    """Installs whatever is missing. Several processes may call this at once, and any may be killed."""
    node, folder = find_node(), install_folder()
    if reinstall or missing_packages(folder):
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(folder.with_suffix(".lock"))
            try:
                lock.acquire(timeout=0)
            except Timeout:
                progress("Waiting for another colony process to install the npm packages")
                lock.acquire()
            try:
                if reinstall or missing_packages(folder):
                    _install(node, folder, progress)
            finally:
                lock.release()
        except OSError as error:
            raise SetupError(
                f"Cannot install the npm packages into {folder.parent}: {error.strerror}. "
                "Set COLONY_CACHE_DIR to a folder that you can write to."
            ) from error
    return Runtime(node, folder / "node_modules")


def _install(node: Node, folder: Path, progress: Progress) -> None:
    # The finished install is renamed into place, so the folder is either whole or absent.
    for abandoned in folder.parent.glob(f"{folder.name}.partial-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    partial = Path(tempfile.mkdtemp(prefix=f"{folder.name}.partial-", dir=folder.parent))
    try:
        for name in ("package.json", _LOCK.name):
            shutil.copyfile(JS / name, partial / name)
        _npm_ci(node, partial, progress)
        if missing := missing_packages(partial):
            raise SetupError(f"npm finished without installing {missing[0]}. Run `colony doctor --repair`.")
        if folder.exists():
            rename(folder, partial / "replaced")
        rename(partial, folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
        shutil.rmtree(folder / "replaced", ignore_errors=True)


def _npm_ci(node: Node, folder: Path, progress: Progress) -> None:
    path = os.pathsep.join([str(node.path.parent), os.environ.get("PATH", "")])
    npm = shutil.which("npm", path=path)
    if npm is None:
        raise SetupError(f"npm was not found beside {node.path} or on the PATH. Install npm, which comes with Node.")
    environment = npm_environment() | {"PATH": path}
    command = [npm, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--no-color", "--loglevel=http"]
    total, fetched, errors = len(_locked()), 0, []
    progress(f"Installing {total} npm packages into {folder.parent} (once; about 550 MB)")
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **_PLAIN
    ) as process:
        try:
            for line in process.stderr or ():
                if re.match(r"npm (error|ERR!)", line):
                    errors.append(line.split(maxsplit=2)[-1].strip())
                elif line.startswith("npm http") and ".tgz" in line and (fetched := fetched + 1) % 20 == 0:
                    progress(f"  fetched {min(fetched, total)} of {total}")
        except BaseException:
            process.kill()
            raise
    if process.returncode != 0:
        cause = "; ".join(errors[:3]) or f"exit status {process.returncode}"
        raise SetupError(f"npm could not install the packages ({cause}). Check the network, then run again.")
    progress("Installed")
