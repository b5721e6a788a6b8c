"""`colony doctor`."""

import asyncio
import json
import platform
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import typer

from colony.cli import mind_options as minds
from colony.cli.options import AsJson, McVersion, say
from colony.cli.server_checks import Finding, java_check, server_checks
from colony.errors import BadInput
from colony.llm.budget import Limits
from colony.llm.gateway import Gateway
from colony.llm.providers import Endpoint, endpoint_for
from colony.llm.secrets import REDACTED, excerpt
from colony.minds.llm import LlmMind
from colony.minds.llm.trial import Trial, try_out
from colony.servers.versions import DEFAULT_VERSION
from node_bridge.errors import SetupError
from node_bridge.process.runtime import (
    Runtime,
    ensure_runtime,
    find_node,
    install_folder,
    load_problem,
    missing_packages,
)
from primitives.base.words import listed
from primitives.toolset import Toolset

_REPAIR = "Run `colony doctor --repair`."
_TIMEOUT = 120


def doctor(
    repair: Annotated[bool, typer.Option("--repair", help="Install the npm packages afresh first.")] = False,
    server: Annotated[str | None, typer.Option(metavar="HOST:PORT|lan|vanilla", help="Check this server too.")] = None,
    rcon: Annotated[str | None, typer.Option(metavar="HOST:PORT", help="Check this RCON too.")] = None,
    mc_version: McVersion = None,
    mind: minds.MindOption = None,
    tools: minds.ToolsOption = None,
    provider: minds.ProviderOption = None,
    model: minds.ModelOption = None,
    base_url: minds.BaseUrlOption = None,
    rates: minds.RatesOption = None,
    reasoning: minds.ReasoningOption = None,
    temperature: minds.TemperatureOption = None,
    prompt: minds.PromptOption = None,
    timeout: minds.TimeoutOption = None,
    max_output_tokens: minds.MaxOutputTokensOption = None,
    max_cost: minds.MaxCostOption = None,
    as_json: AsJson = False,
) -> None:
    """Check Node, the npm packages, Java and, if named, a server and a model. Say how to mend what is wrong.

    With --mind llm the model makes one decision, which is billed. Tools and a mind of your own are loaded.
    """
    limits = minds.limits_from(Limits(), None, None, max_output_tokens, max_cost)
    price, asking = minds.parse_rates(rates), minds.parse_asking(reasoning, temperature, prompt)
    if repair:
        ensure_runtime(say, reinstall=True)
    checks = [Finding(name="Python", ok=True, detail=platform.python_version()), *_node_checks()]
    checks.append(java_check(mc_version or DEFAULT_VERSION, needed=server == "vanilla"))
    checks += asyncio.run(server_checks(None if server == "vanilla" else server, rcon, mc_version))
    code, toolset = minds.named_code(mind, tools), Toolset.built_in()
    try:
        if tools:
            toolset = code.toolset(tools)
            checks.append(Finding(name="Your tools", ok=True, detail=listed(toolset.without(*Toolset.built_in()))))
        if mind and minds.is_own(mind):
            checks.append(Finding(name="Your mind", ok=True, detail=f"{excerpt(code.mind(mind).name)} loads"))
    except BadInput as error:
        checks.append(Finding(name="Your code", ok=False, detail=str(error)))
    if mind == "llm":
        try:
            named = minds.named_hosts(base_url)
            endpoint = endpoint_for(provider, base_url, model, price, named=named, reasoning=asking.reasoning)
            endpoint = replace(endpoint, temperature=asking.temperature, prompt=asking.prompt_text)
            key = f"{REDACTED}, from {endpoint.key_variable}" if endpoint.key else "none is sent"
            checks.append(Finding(name="Key", ok=True, detail=key))
            checks.append(Finding(name="Endpoint", ok=True, detail=f"{endpoint.base_url} ({endpoint.provider})"))
            checks += asyncio.run(_model_checks(endpoint, toolset, limits, timeout or _TIMEOUT))
        except BadInput as error:
            checks.append(Finding(name="Model", ok=False, detail=str(error)))
    elif provider or base_url or model:
        checks.append(Finding(name="Model", ok=True, warning=True, detail="not checked without --mind llm"))
    healthy = all(check.ok for check in checks)
    if as_json:
        print(json.dumps({"ok": healthy, "checks": [check.model_dump() for check in checks]}))
    else:
        print("\n".join(map(str, checks)))
    if not healthy:
        raise typer.Exit(2)


def _node_checks() -> Iterator[Finding]:
    try:
        node = find_node()
    except SetupError as error:
        yield Finding(name="Node", ok=False, detail=str(error))
        return
    yield Finding(name="Node", ok=True, detail=f"{node.version} at {node.path}")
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
    yield Finding(name="npm packages", ok=ok, detail=detail)


async def _model_checks(endpoint: Endpoint, tools: Toolset, limits: Limits, timeout: float) -> list[Finding]:
    """What a run does before anybody joins."""
    async with Gateway(limits, timeout=timeout, tell=lambda _: None) as gateway:
        checked = await gateway.check(endpoint)
        trial = await try_out(gateway, LlmMind(gateway, checked, tools=tools.offered()), "Ada")
    how = f"in {trial.form.mode} mode, with reasoning {trial.form.reasoning}, for ${gateway.budget.owed:.4f}"
    return [
        Finding(name="Model", ok=True, detail=f"{excerpt(checked.model)}, at {checked.rates}"),
        Finding(name="Decision", ok=True, detail=how),
        _window_check(trial),
    ]


def _window_check(trial: Trial) -> Finding:
    window = trial.window
    size = f"{window.tokens:,} tokens" if window.tokens else "not reported"
    doubt = window.cuts_silently and not window.tokens
    advice = f" {window.how_to_widen(trial.needed)}" if doubt else ""
    detail = f"{size}; a decision may take {trial.needed:,}.{advice}"
    return Finding(name="Context window", ok=True, warning=doubt, detail=detail)
