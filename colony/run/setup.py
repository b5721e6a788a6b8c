"""From a scenario to a run's settings: each resident gets its mind, and every model is checked before anybody joins."""

import asyncio
import functools
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from colony.errors import BadInput
from colony.llm.gateway import Gateway
from colony.llm.hosts import host_of, is_loopback, is_named, origin_of
from colony.llm.providers import OUR_KEY, Endpoint, Rates, endpoint_for, hosts_line, refuse_shared_key, tidy_url
from colony.llm.secrets import holds_key
from colony.minds.llm import LlmMind
from colony.minds.llm.trial import try_out
from colony.minds.scripted import ScriptedMind
from colony.resident.thinking import Thinking
from colony.run.generations import why_no_births
from colony.run.roles import private_tools
from colony.run.settings import ResidentSpec, Settings
from colony.scenario.asking import Asking
from colony.scenario.file import Founder, Scenario
from colony.scenario.references import mistakes
from colony.scenario.user_code import UserCode
from colony.servers.layout import Speed, parse_speed
from colony.servers.minecraft_save import find_save, parse_spawn, refuse_inside
from colony.servers.remote import DEFAULT_RCON_PORT, locate, parse_address, version_at
from colony.servers.target import Target
from node_bridge.server.save_source import SaveSource
from primitives.base.words import quoted
from primitives.toolset import Toolset
from recipes import Book, load_book

_TIMEOUT_IN_REAL_TIME, _TIMEOUT_WHILE_THE_WORLD_WAITS = 20, 120


def speed_of(scenario: Scenario) -> Speed:
    speed = parse_speed(scenario.world.speed or ("1" if scenario.server.address else "max"))
    if scenario.server.address and speed.stepped:
        raise BadInput("Only the embedded world can run faster than real time. Leave out --speed or --server.")
    return speed


def timeout_of(scenario: Scenario) -> float:
    return scenario.timeout or (_TIMEOUT_WHILE_THE_WORLD_WAITS if speed_of(scenario).stepped else _TIMEOUT_IN_REAL_TIME)


def source_of(scenario: Scenario, folder: Path) -> SaveSource | None:
    """A colony is founded at dawn, or at its scenario's time, whatever the hour in the save."""
    world = scenario.world
    if world.save is None:
        if world.spawn is not None:
            raise BadInput("--spawn goes with --world.")
        return None
    if scenario.server.address:
        raise BadInput("--world opens a save in the embedded world. Leave it out, or leave out --server.")
    if world.terrain == "flat":
        raise BadInput("This scenario is laid out for flat land. Leave out --world, or use a copy with no `terrain`.")
    source = find_save(world.save, None if world.spawn is None else parse_spawn(world.spawn))
    refuse_inside(source, folder)
    return replace(source, keeps_time=False)


async def set_up(
    scenario: Scenario,
    folder: Path,
    gateway: Gateway | None,
    named: Sequence[str] = (),
    rates: Rates | None = None,
    *,
    rcon_named: bool = False,
    code: UserCode | None = None,
) -> Settings:
    """Without a gateway no model plays, whatever the scenario names. Without `code`, no Python file may be run.

    `named` are the hosts on the command line, to which a key or a password may go. `rates` are its model's.
    `rcon_named` says that the RCON address is from there too, which lets the password go to it, but no key.
    """
    scenario = _with_everybody(scenario.dealt())
    speed, server, source = speed_of(scenario), scenario.server, source_of(scenario, folder)
    password = os.environ.get("COLONY_RCON_PASSWORD", "")
    address = await asyncio.to_thread(locate, server.address) if server.address and not server.managed else None
    if server.rcon and not address:
        raise BadInput("--rcon goes with --server HOST:PORT. A server that is started for the run has its own.")
    sets_blocks = scenario.blocks or any(each.blocks for each in scenario.events)
    if server.address and sets_blocks and scenario.world.terrain == "flat":
        raise BadInput(
            "This scenario's blocks are laid out for the embedded world's flat land, and would overwrite whatever a "
            "server has there. Leave out --server, or use a copy with positions of your own and no `terrain`."
        )
    if not server.address and scenario.world.difficulty in ("easy", "normal"):
        raise BadInput(
            f"The embedded world is either peaceful or hard, not {scenario.world.difficulty}. "
            "Change the scenario's difficulty, or play it with --server."
        )
    if address and scenario.needs_rcon and not (server.rcon and password):
        raise BadInput("The scenario is set up over RCON. Give --rcon HOST:PORT, and set COLONY_RCON_PASSWORD.")
    for url in filter(None, (each.base_url for each in (scenario, *scenario.residents))):
        tidy_url(url)  # The scenario is saved, so even an address that goes unused may hold no key.

    rcon = parse_address(server.rcon, DEFAULT_RCON_PORT) if server.rcon else None
    if rcon and password and not (rcon_named or is_loopback(rcon.host) or is_named(rcon.host, rcon.port, named)):
        raise BadInput(
            f"COLONY_RCON_PASSWORD would go to {rcon}, which only a file names. If you trust it, give --rcon {rcon}."
        )
    code = code or UserCode()
    tools = code.toolset(scenario.tool_files)
    offered = _offered(scenario, tools)
    # What would do a scored mind's planning for it is out of reach of the user's own tools too.
    private = {each.username: private_tools(scenario, each, tools) for each in scenario.residents}
    offers = {name: offered if its is None else its for name, its in private.items()}
    if idle := next((name for name, its in offers.items() if not its), None):
        raise BadInput(f"{idle} has no tool that can be used in this run. Give it more `tools`.")
    anybody_has = {name for each in (offered, *offers.values()) for name in each}
    tools = tools.without(
        *(name for name, tool in tools.items() if tool.occasion == "unscored" and name not in anybody_has)
    )
    specs = [
        ResidentSpec(
            each.username,
            code.mind(own) if (own := scenario.mind_of(each)) else ScriptedMind(),
            each.character,
            each.kit,
            new_mind=functools.partial(code.mind, own) if own else None,
        )
        for each in scenario.residents
    ]

    thinking = Thinking(
        ticks=round(20 * scenario.think_seconds) if speed.stepped else 0,
        fallback=ScriptedMind() if scenario.fallback else None,
        repeatable=speed.stepped,
        stale_ticks=round(20 * max(30, 1.5 * timeout_of(scenario))),
        tools=frozenset(offered) if scenario.offered_tools or anybody_has != set(offered) else None,
    )
    world = scenario.world
    target = Target(address, world.seed or 0, world.port, world.terrain, await version_at(address, world.mc_version))
    target = replace(target, switches=world.switches, source=source, hardcore=world.difficulty != "peaceful")
    for spec in specs:
        if odd := next((item for item in spec.kit if item not in load_book(target.version).items), None):
            raise BadInput(f"{spec.name}'s kit has {odd}, which Minecraft {target.version} lacks.")
    _refuse_unknown_names(scenario, load_book(target.version))
    reserve = scenario.aid.reserve if scenario.aid else ()
    if odd := next((item for item in reserve if item not in load_book(target.version).items), None):
        raise BadInput(f"The aid's reserve has {odd}, which Minecraft {target.version} lacks.")
    scenario = scenario.model_copy(update={"world": world.model_copy(update={"mc_version": target.version})})
    if gateway:  # Last, since it costs money.
        specs = await _with_models(scenario, specs, offers, gateway, named, rates)
        if rates:  # They are saved for this model, and not for another that a resume may choose.
            given = {spec.endpoint.model: rates for spec in specs if spec.endpoint}
            scenario = scenario.model_copy(update={"rates": scenario.rates | given})
    return Settings(scenario, specs, folder, thinking, target, speed, (rcon, password) if rcon else None, tools)


def _with_everybody(scenario: Scenario) -> Scenario:
    """Everybody is in a team, if there are teams. `--bots` may have cut somebody whom the file refers to."""
    scenario = scenario.model_copy(update={"residents": scenario.filled_to(None)})
    for _, problem in mistakes(scenario):
        raise BadInput(f"The scenario cannot be played with these options: {problem}.")
    return scenario


def _refuse_unknown_names(scenario: Scenario, book: Book) -> None:
    """Or a goal could never be met, and an event would fail only once it is due."""
    goals, events = scenario.goals.values(), scenario.events
    items = [
        *(item for goal in goals for each in goal.holds for item in each.items),
        *(i for e in events for i in e.give),
    ]
    herds = [*scenario.creatures, *(herd for each in events for herd in each.creatures)]
    mobs = [*(kind for goal in goals for kind in goal.kills), *(herd.kind for herd in herds)]
    if odd := [*(item for item in items if item not in book.items), *(mob for mob in mobs if mob not in book.mobs)]:
        raise BadInput(f"The scenario names {odd[0]}, which Minecraft {book.version} lacks.")


def _offered(scenario: Scenario, tools: Toolset) -> Toolset:
    """The user's own tools are always on offer."""
    built_in = Toolset.built_in()
    usual = built_in.only(*scenario.offered_tools) if scenario.offered_tools else built_in.offered()
    usual = usual.offered(scored=False, aid=True, births=not why_no_births(scenario))
    return usual.including(*(tool for name, tool in tools.items() if name not in built_in))


def endpoint_of(founder: Founder, scenario: Scenario, named: Sequence[str], rates: Rates | None = None) -> Endpoint:
    # A resident with a provider or an address of its own does not inherit the other half of the colony's.
    host = founder if founder.provider or founder.base_url else scenario
    model = founder.model or scenario.model
    asking = Asking.model_validate(scenario.chosen | founder.chosen)
    endpoint = endpoint_for(host.provider, host.base_url, model, rates, named=named, reasoning=asking.reasoning)
    if asking.prompt and not (endpoint.key_variables or is_loopback(origin_of(endpoint.base_url)[1])):
        where = host_of(endpoint.base_url)
        raise BadInput(
            f"Your file {quoted(asking.prompt)} would be sent as the prompt to {where}, which only a file names. "
            f"If you trust it, give --allow-host {where}."
        )
    return replace(endpoint, temperature=asking.temperature, prompt=asking.prompt_text)


async def _with_models(
    scenario: Scenario,
    specs: list[ResidentSpec],
    offers: Mapping[str, Toolset],
    gateway: Gateway,
    named: Sequence[str],
    rates: Rates | None,
) -> list[ResidentSpec]:
    """No model is asked anything until all have been found and priced."""
    wanted = {
        each.username: endpoint_of(each, scenario, named, rates)
        for each in scenario.residents
        if not (each.scripted or scenario.mind_of(each))
    }
    endpoints = list(dict.fromkeys(wanted.values()))
    if any(holds_key(each.prompt_text or "") for each in (scenario, *scenario.residents)):
        raise BadInput("A prompt holds your API key, and a run keeps its prompts. Take the key out of that text.")
    if rates and len({(each.base_url, each.model) for each in endpoints}) > 1:
        raise BadInput("--rates is the price of one model, and the scenario has several. Give each its [rates] there.")
    refuse_shared_key((each.base_url for each in endpoints if each.key_variable == OUR_KEY), named)
    if endpoints:
        gateway.tell(hosts_line(endpoints))
    checked = {each: await gateway.check(each, scenario.rates) for each in endpoints}
    minds: dict[tuple[Endpoint, Toolset], tuple[LlmMind, str]] = {}
    with_models = []
    for spec in specs:
        if endpoint := wanted.get(spec.name):
            if (key := (endpoint, offers[spec.name])) not in minds:
                mind = LlmMind(gateway, checked[endpoint], tools=offers[spec.name])
                minds[key] = mind, (await try_out(gateway, mind, spec.name)).form.reasoning
            spec = replace(spec, mind=minds[key][0], endpoint=checked[endpoint], reasoning=minds[key][1])
        with_models.append(spec)
    return with_models
