"""`colony companion`."""

import asyncio
import contextlib
import json
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from colony.cli.mind_options import (
    BaseUrlOption,
    BudgetDayOption,
    FallbackOption,
    MaxCostOption,
    MaxOutputTokensOption,
    MindOption,
    ModelOption,
    ProviderOption,
    RatesOption,
    ReasoningOption,
    TimeoutOption,
    TokensPerDayOption,
    ToolsOption,
    is_own,
    limits_from,
    named_code,
    named_hosts,
    parse_rates,
    parse_reasoning,
)
from colony.cli.options import (
    McVersion,
    Seed,
    Spawn,
    TerrainOption,
    WorldPath,
    on_interrupt,
    runtime,
    say,
    source_from,
)
from colony.cli.target_options import Port, Server, target_from
from colony.drills.scene import Scene, load_scene
from colony.drills.variation import varied
from colony.errors import BadInput
from colony.frontends.companion.rehearsal import Rehearsal
from colony.frontends.companion.service import Service
from colony.frontends.companion.session import Companion
from colony.frontends.companion.talk.persona import LONGEST, persona_from
from colony.frontends.companion.talk.replies import BRIEF, offered_to_model
from colony.frontends.companion.terminal import read_orders
from colony.ledger.file import log_whole_process
from colony.ledger.folder import folder_for_new_run
from colony.llm.budget import COMPANION_TOKENS, Limits
from colony.llm.gateway import Gateway
from colony.llm.providers import endpoint_for, hosts_line
from colony.llm.silence import Silence
from colony.minds.llm import LlmMind
from colony.minds.llm.trial import try_out
from colony.resident.memory import file_name
from colony.resident.mind_costs import MindCosts, reports_usage
from colony.resident.thinking import Thinking
from colony.servers.layout import Speed
from colony.servers.target import default_folder
from colony.worlds.options import WorldOptions, check_name, name_in
from node_bridge.bot.session import Auth
from primitives.base.words import quoted
from recipes import load_book

_TIMEOUT = 20


def companion(
    owner: Annotated[
        str | None, typer.Option(metavar="NAME", help="The one player whom it obeys. Needed, except in a scene.")
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="The companion's name in the game.", show_default="Ada, or the scene's first")
    ] = None,
    scene: Annotated[
        str | None, typer.Option(metavar="FILE", help="Play the piped orders in this scene, on the stepped clock.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="With --scene: print what came of each order.")] = False,
    server: Server = None,
    guest: Annotated[bool, typer.Option(help="Leave alone what others have built, sown or penned.")] = True,
    auth: Annotated[
        str, typer.Option(metavar="offline|microsoft", help="microsoft signs in to an account of its own.")
    ] = "offline",
    seed: Seed = None,
    terrain: TerrainOption = None,
    world: WorldPath = None,
    spawn: Spawn = None,
    mc_version: McVersion = None,
    port: Port = 0,
    mind: MindOption = None,
    persona: Annotated[
        str | None,
        typer.Option(metavar="TEXT|@FILE", help=f"The character that its model plays, in up to {LONGEST} characters."),
    ] = None,
    tools: ToolsOption = None,
    provider: ProviderOption = None,
    model: ModelOption = None,
    base_url: BaseUrlOption = None,
    rates: RatesOption = None,
    reasoning: ReasoningOption = None,
    timeout: TimeoutOption = None,
    tokens_per_day: TokensPerDayOption = None,
    budget_day: BudgetDayOption = None,
    max_output_tokens: MaxOutputTokensOption = None,
    max_cost: MaxCostOption = None,
    fallback: FallbackOption = None,
    out: Annotated[
        Path | None, typer.Option(help="The ledger's folder: new, or empty.", show_default="under runs/")
    ] = None,
) -> None:
    """Play with one bot that takes your orders, in chat or typed here."""
    if as_json and scene is None:
        raise BadInput("--json goes with --scene.")
    if scene is not None and (server is not None or port or world or terrain):
        raise BadInput("A scene has a world of its own. Leave out --server, --port, --world and --terrain, or --scene.")
    stage = None if scene is None else varied(load_scene(scene), seed or 0).model_copy(update={"careful": guest})
    name = name_in(stage, name)
    owner = _owner_in(stage, name) if owner is None else owner
    check_name("--name", name)
    # Bedrock players come through a proxy with a dot before their name.
    check_name("--owner", owner.removeprefix("."))
    if owner.casefold() == name.casefold():
        raise BadInput(f"The owner and the companion cannot both be {name}. Choose another --name.")
    if auth not in ("offline", "microsoft"):
        raise BadInput(f"--auth takes offline or microsoft, not {quoted(auth)}.")
    if auth == "microsoft" and server is None:
        raise BadInput("--auth microsoft goes with --server. The embedded world checks no accounts.")
    if mind != "llm" and (provider or model or base_url):
        raise BadInput("--provider, --model and --base-url go with --mind llm.")
    if persona is not None and not (mind == "llm" or (mind and is_own(mind))):
        raise BadInput("--persona goes with --mind llm, or with a mind of your own.")
    character = persona_from(persona)
    account: Auth = "microsoft" if auth == "microsoft" else "offline"
    code = named_code(mind, tools)
    toolset, own = code.toolset(tools or ()), code.mind(mind) if mind and is_own(mind) else None
    if stage:
        seed, mc_version = seed or 0, stage.mc_version or mc_version
    target = target_from(server, seed, port, mc_version, source_from(world, spawn), terrain)
    base = Limits(tokens_per_day=COMPANION_TOKENS)
    limits = limits_from(base, tokens_per_day, budget_day, max_output_tokens, max_cost)
    price, effort, endpoint = parse_rates(rates), parse_reasoning(reasoning), None
    if mind == "llm":
        endpoint = endpoint_for(provider, base_url, model, price, named=named_hosts(base_url), reasoning=effort)
    service = Service(load_book(target.version), owner, name, say if as_json else _show, toolset)
    service.conversation.persona = character
    seconds = timeout or _TIMEOUT
    thinking = Thinking(
        fallback=None if fallback is False else service.commands, stale_ticks=round(20 * max(30, 1.5 * seconds))
    )

    cap = limits.cost_usd

    async def play() -> bool:
        async with contextlib.AsyncExitStack() as stack:
            folder = stack.enter_context(folder_for_new_run(out, resumes=False))
            gateway = checked = None
            if endpoint or (own and reports_usage(own)):
                gateway = await stack.enter_async_context(Gateway(limits, timeout=seconds, tell=say))
                # By its name alone: on a new embedded world it is still the same companion.
                record = default_folder().with_name("spending") / f"{file_name(name.lower())}.jsonl"
                gateway.budget.keep_in(record)
                if spent := gateway.budget.spending.cost_usd:
                    say(f"{name} has spent ${spent:.4f} of its ${cap:g} before. Deleting {record} resets that.")
            if own:
                service.model = (
                    MindCosts(gateway.budget, lambda usage: gateway.record(usage)).metered(own) if gateway else own
                )
            elif gateway and endpoint:
                say(hosts_line([endpoint]))
                checked = await gateway.check(endpoint)
                service.model = llm = LlmMind(gateway, checked, tools=offered_to_model(toolset), brief=BRIEF)
                await try_out(gateway, llm, name)
            speed = Speed() if stage else Speed(1)
            options = WorldOptions(target, speed, stage, guest=guest, folder=folder, thinking=thinking, tools=toolset)
            runtime()  # Before Ctrl-C is taken over, since an install can take minutes.
            silence = Silence({name: checked.model} if checked else {name: own.name} if own else {})
            player = Companion(name, account, options, gateway, checked)
            if stage:
                rehearsal = Rehearsal()

                def leave() -> None:
                    service.leave()
                    rehearsal.end()

                stack.enter_context(on_interrupt(leave))
                read_orders(rehearsal.lines.put_nowait, rehearsal.end, say)
                why = await player.rehearse(rehearsal, service, say, silence.add)
                if as_json:
                    _show(json.dumps(rehearsal.report()))
            else:
                stack.enter_context(on_interrupt(service.leave))
                # On a server the owner can still be heard, as under nohup or a service manager.
                typed = sys.stdin is not None and sys.stdin.isatty()
                alone, order = target.server is None or typed, partial(service.order, live=typed)
                read_orders(order, service.leave_when_done if alone else lambda: None, say)
                why = await player.play(service, say, silence.add)
            say(f"Ended: {why}. The ledger is in {folder}.")
            if gateway and (spent := gateway.budget.spending.cost_usd):
                say(f"{name} has spent ${spent:.4f} of its ${cap:g} in all.")
            if complaint := silence.complaint():
                say(f"error: {complaint}")
            return why in ("completed", "interrupted") and not complaint

    log_whole_process()
    if not asyncio.run(play()):
        raise typer.Exit(1)


def _owner_in(scene: Scene | None, name: str) -> str:
    """The scene's next resident. Without one, the owner is not in the game."""
    if scene is None:
        raise BadInput("Give --owner NAME: the player whom the companion obeys.")
    absent = "Player" if name.casefold() == "owner" else "Owner"
    return next((actor.name for actor in scene.residents if actor.name != name), absent)


def _show(line: str) -> None:
    print(line.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding), flush=True)
