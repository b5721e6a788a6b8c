"""`colony doctor`."""

import asyncio
import json
import platform
from collections.abc import Iterator
from typing import Annotated

import typer

from colony.cli.mind_options import BaseUrlOption, MindOption, ModelOption, ProviderOption
from colony.cli.options import AsJson, McVersion, say
from colony.cli.server_checks import Check, java_check, server_checks
from colony.errors import BadInput
from colony.llm.budget import Limits
from colony.llm.meter import BYTES_PER_TOKEN
from colony.llm.providers import Endpoint, endpoint_for
from colony.llm.secrets import REDACTED, excerpt
from colony.llm.survey import Survey, survey
from colony.llm.wire import new_client
from colony.minds.llm.prompt import LARGEST_REQUEST
from colony.servers.versions import DEFAULT_VERSION
from node_bridge.errors import SetupError
from node_bridge.runtime import Runtime, ensure_runtime, find_node, install_folder, load_problem, missing_packages
from primitives.words import listed

_REPAIR = "Run `colony doctor --repair`."
_CONTEXT = LARGEST_REQUEST // BYTES_PER_TOKEN + Limits().max_output_tokens
_WIDEN = {
    "ollama": "Start Ollama with OLLAMA_CONTEXT_LENGTH=8192: it cuts a longer request without saying so.",
    "llamacpp": "Start llama-server with --ctx-size 8192 for each slot.",
    "vllm": "Start vLLM with --max-model-len 8192.",
}


def doctor(
    repair: Annotated[bool, typer.Option("--repair", help="Install the npm packages afresh first.")] = False,
    server: Annotated[str | None, typer.Option(metavar="HOST:PORT|vanilla", help="Check this server too.")] = None,
    rcon: Annotated[str | None, typer.Option(metavar="HOST:PORT", help="Check this RCON too.")] = None,
    mc_version: McVersion = None,
    mind: MindOption = None,
    provider: ProviderOption = None,
    model: ModelOption = None,
    base_url: BaseUrlOption = None,
    as_json: AsJson = False,
) -> None:
    """Check Node, the npm packages, Java and, if named, a server and a model. Say how to mend what is wrong."""
    if repair:
        ensure_runtime(say, reinstall=True)
    checks = [Check(name="Python", ok=True, detail=platform.python_version()), *_node_checks()]
    checks.append(java_check(mc_version or DEFAULT_VERSION, needed=server == "vanilla"))
    checks += asyncio.run(server_checks(None if server == "vanilla" else server, rcon, mc_version))
    if mind == "llm":
        checks += _model_checks(provider, base_url, model)
    elif provider or base_url or model:
        checks.append(Check(name="Model", ok=True, warning=True, detail="not checked without --mind llm"))
    healthy = all(check.ok for check in checks)
    if as_json:
        print(json.dumps({"ok": healthy, "checks": [check.model_dump() for check in checks]}))
    else:
        print("\n".join(map(str, checks)))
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


def _model_checks(provider: str | None, base_url: str | None, model: str | None) -> Iterator[Check]:
    try:
        endpoint = endpoint_for(provider, base_url, model)
        yield Check(name="Key", ok=True, detail=REDACTED if endpoint.key else "none is set")
        facts = asyncio.run(_survey(endpoint))
    except BadInput as error:
        yield Check(name="Model", ok=False, detail=str(error))
        return
    rates = facts.endpoint.rates
    price = f"${rates.input:g} in and ${rates.output:g} out per million tokens" if rates else "no published price"
    calls = "" if facts.native_tools else "; its template has no tool calls, so a JSON schema is used"
    yield Check(name="Endpoint", ok=True, detail=f"{endpoint.base_url} ({endpoint.provider})")
    yield Check(name="Model", ok=True, detail=f"{excerpt(facts.endpoint.model)}, {price}{calls}")
    yield _context_check(endpoint.provider, facts.context_tokens)


async def _survey(endpoint: Endpoint) -> Survey:
    async with new_client() as client:
        return await survey(client, endpoint)


def _context_check(provider: str, tokens: int | None) -> Check:
    if tokens is None:
        size = "not reported, and 4,096 tokens by default" if provider == "ollama" else "not reported"
        small = provider == "ollama"
    else:
        size, small = f"{tokens:,} tokens", tokens < _CONTEXT
    advice = f" {_WIDEN.get(provider, 'Give the server a larger one, or choose another model.')}" if small else ""
    detail = f"{size}; a request and its answer may take {_CONTEXT:,}.{advice}"
    return Check(name="Context window", ok=True, warning=small, detail=detail)
