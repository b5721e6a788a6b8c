"""`colony doctor`."""

import json
import platform
from collections.abc import Iterator
from typing import Annotated

import typer
from pydantic import BaseModel

from colony.cli.options import AsJson, say
from node_bridge.errors import SetupError
from node_bridge.runtime import Runtime, ensure_runtime, find_node, install_folder, load_problem, missing_packages
from primitives.words import listed

_REPAIR = "Run `colony doctor --repair`."


class Check(BaseModel):
    name: str
    ok: bool
    detail: str


def doctor(
    repair: Annotated[bool, typer.Option("--repair", help="Install the npm packages afresh first.")] = False,
    as_json: AsJson = False,
) -> None:
    """Check Node and the npm packages, and say how to mend what is wrong."""
    if repair:
        ensure_runtime(say, reinstall=True)
    checks = [Check(name="Python", ok=True, detail=platform.python_version()), *_node_checks()]
    healthy = all(check.ok for check in checks)
    if as_json:
        print(json.dumps({"ok": healthy, "checks": [check.model_dump() for check in checks]}))
    else:
        print("\n".join(f"{'ok ' if check.ok else 'BAD'}  {check.name}: {check.detail}" for check in checks))
    if not healthy:
        raise typer.Exit(2)


def _node_checks() -> Iterator[Check]:
    try:
        node = find_node()
    except SetupError as error:
        yield Check(name="Node", ok=False, detail=str(error))
        return
    yield Check(name="Node", ok=True, detail=f"{node.version} at {node.path}")
    folder = install_folder()
    if not folder.exists():
        ok, detail = True, f"not installed yet; the first run puts them in {folder}"
    elif missing := missing_packages(folder):
        more = [f"{len(missing) - 3} more"] if len(missing) > 3 else []
        ok, detail = False, f"the install in {folder} lacks {listed([*missing[:3], *more])}. {_REPAIR}"
    elif problem := load_problem(Runtime(node, folder / "node_modules")):
        ok, detail = False, f"the install in {folder} does not load ({problem}). {_REPAIR}"
    else:
        ok, detail = True, f"complete, in {folder}"
    yield Check(name="npm packages", ok=ok, detail=detail)
