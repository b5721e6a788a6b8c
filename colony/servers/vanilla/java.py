"""Finding a Java that is new enough."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from colony.errors import BadInput
from node_bridge.process.environment import node_environment
from primitives.base.words import quoted

_JAVA_VARIABLES = ("JAVA_HOME", "JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "LC_ALL")


@dataclass(frozen=True)
class Java:
    path: Path
    version: str
    major: int

    def check(self, needed: int, minecraft: str) -> None:
        if self.major < needed:
            raise BadInput(
                f"Minecraft {minecraft} needs Java {needed}, and {self.path} is Java {self.version}. {_get(needed)}"
            )


def java_for(minecraft: str) -> int:
    """What a version needs, where neither the manifest nor the jar says."""
    return 21 if minecraft.startswith("1.") else 25


def java_environment() -> dict[str, str]:
    """No API key reaches a server or its plugins."""
    return node_environment() | {name: os.environ[name] for name in _JAVA_VARIABLES if name in os.environ}


def find_java(needed: int) -> Java:
    """`needed` is only for the advice if there is none."""
    home = os.environ.get("JAVA_HOME")
    wanted = os.environ.get("JAVA_BIN") or (home and shutil.which("java", path=Path(home, "bin"))) or "java"
    path = shutil.which(wanted)
    if path is None:
        raise BadInput(f"Java was not found (looked for {wanted!r}). {_get(needed)}")
    try:
        asked = subprocess.run(
            [path, "-version"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=60,
            env=java_environment(),
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise BadInput(f"{path} does not run ({error}). {_get(needed)}") from None
    said = asked.stderr + asked.stdout
    # Java 8 calls itself 1.8.
    match = re.search(r'version "((?:1\.)?(\d+)[\w.+-]*)"', said)
    if match is None:
        raise BadInput(f"{path} is no working Java: it said {quoted(said, 120)}. {_get(needed)}")
    return Java(Path(path).absolute(), match[1], int(match[2]))


def _get(needed: int) -> str:
    return f"Install Java {needed} or later, such as from https://adoptium.net, or set JAVA_BIN to one."
