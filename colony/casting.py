"""From a scenario to a run's settings: each resident gets its mind, and every model is checked before anybody joins."""

import os
from dataclasses import replace
from pathlib import Path

from colony.errors import BadInput
from colony.llm.gateway import Gateway
from colony.llm.providers import Endpoint, endpoint_for, tidy_url
from colony.minds.llm import LlmMind
from colony.minds.scripted import ScriptedMind
from colony.scenario import Scenario
from colony.servers.layout import Speed, parse_speed
from colony.servers.remote import DEFAULT_RCON_PORT, parse_address, version_at
from colony.servers.venue import Venue
from colony.settings import Part, Settings
from colony.thinking import Thinking
from recipes import load_book

_TIMEOUT_IN_REAL_TIME, _TIMEOUT_WHILE_THE_WORLD_WAITS = 20, 120


def speed_of(scenario: Scenario) -> Speed:
    speed = parse_speed(scenario.world.speed or ("1" if scenario.server.address else "max"))
    if scenario.server.address and speed.stepped:
        raise BadInput("Only the embedded world can run faster than real time. Leave out --speed or --server.")
    return speed


def timeout_of(scenario: Scenario) -> float:
    return scenario.timeout or (_TIMEOUT_WHILE_THE_WORLD_WAITS if speed_of(scenario).stepped else _TIMEOUT_IN_REAL_TIME)


async def cast(scenario: Scenario, folder: Path, gateway: Gateway | None) -> Settings:
    """Without a gateway everybody is scripted, whatever models the scenario names."""
    speed, server = speed_of(scenario), scenario.server
    password = os.environ.get("COLONY_RCON_PASSWORD", "")
    address = parse_address(server.address) if server.address and not server.managed else None
    if server.rcon and not address:
        raise BadInput("--rcon goes with --server HOST:PORT. A server that is started for the run has its own.")
    if server.address and scenario.blocks and scenario.world.terrain == "flat":
        raise BadInput(
            "This scenario's blocks are laid out for the embedded world's flat land, and would overwrite whatever a "
            "server has there. Leave out --server, or use a copy with positions of your own and no `terrain`."
        )
    if address and scenario.needs_rcon and not (server.rcon and password):
        raise BadInput("The scenario is set up over RCON. Give --rcon HOST:PORT, and set COLONY_RCON_PASSWORD.")
    for url in filter(None, (each.base_url for each in (scenario, *scenario.residents))):
        tidy_url(url)  # The scenario is saved, so even an address that goes unused may hold no key.

    checked: dict[tuple[str | None, ...], Endpoint] = {}
    parts = []
    for founder in scenario.residents:
        part = Part(founder.username, ScriptedMind(), founder.character, founder.kit)
        if gateway and not founder.scripted:
            # A resident with a provider or an address of its own does not inherit the other half of the colony's.
            host = founder if founder.provider or founder.base_url else scenario
            choice = (host.provider, host.base_url, founder.model or scenario.model)
            if choice not in checked:
                # A server that has only one model may be left to name it.
                model = endpoint_for(*choice).model or (await gateway.check(endpoint_for(*choice))).model
                checked[choice] = await gateway.check(endpoint_for(*choice[:2], model, scenario.rates.get(model)))
            mind = LlmMind(gateway, checked[choice], tools=scenario.offered_tools)
            part = replace(part, mind=mind, endpoint=checked[choice])
        parts.append(part)

    thinking = Thinking(
        ticks=round(20 * scenario.think_seconds) if speed.stepped else 0,
        fallback=ScriptedMind() if scenario.fallback else None,
        stale_ticks=round(20 * max(30, 1.5 * timeout_of(scenario))),
        tools=frozenset(scenario.offered_tools) if scenario.offered_tools else None,
    )
    world = scenario.world
    venue = Venue(address, world.seed or 0, world.port, world.terrain, await version_at(address, world.mc_version))
    venue = replace(venue, switches=world.switches)
    for part in parts:
        if odd := next((item for item in part.kit if item not in load_book(venue.version).items), None):
            raise BadInput(f"{part.name}'s kit has {odd}, which Minecraft {venue.version} lacks.")
    reserve = scenario.aid.reserve if scenario.aid else ()
    if odd := next((item for item in reserve if item not in load_book(venue.version).items), None):
        raise BadInput(f"The aid's reserve has {odd}, which Minecraft {venue.version} lacks.")
    scenario = scenario.model_copy(update={"world": world.model_copy(update={"mc_version": venue.version})})
    rcon = (parse_address(server.rcon, DEFAULT_RCON_PORT), password) if server.rcon else None
    return Settings(scenario, parts, folder, thinking, venue, speed, rcon)
