"""`colony run`."""

import asyncio
import contextlib
import json
import sys
from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from pydantic import BaseModel

from colony.cli import mind_options as minds
from colony.cli.options import (
    AsJson,
    Guest,
    McVersion,
    Seed,
    Spawn,
    TerrainOption,
    WorldPath,
    ask,
    on_interrupt,
    pick_seed,
    progress,
    runtime,
    say,
)
from colony.cli.switch_option import SwitchTexts, parse_switches
from colony.cli.vanilla_options import AcceptEula, JarOption, UpdateProperties, refuse_given
from colony.dashboard.live import dashboard_beside
from colony.errors import BadInput
from colony.ledger.file import log_whole_process
from colony.ledger.folder import folder_for_new_run
from colony.llm.budget import Limits
from colony.llm.gateway import Gateway
from colony.llm.providers import Rates
from colony.llm.spending import NAME as SPENDING
from colony.run.display import show_progress, summary_text
from colony.run.gc_tuning import collecting_seldom
from colony.run.run import Run
from colony.run.saving.resuming import Past, resuming
from colony.run.saving.save import discard_save
from colony.run.settings import Settings
from colony.run.setup import set_up, source_of, speed_of, timeout_of
from colony.scenario.file import USUAL_RESIDENTS, Scenario, built_in_names, load_scenario
from colony.scenario.founders import MOST_RESIDENTS
from colony.scenario.user_code import UserCode
from colony.servers.minecraft_save import save_path
from colony.servers.save_resuming import source_to_resume
from colony.servers.vanilla.home import Home
from colony.servers.vanilla.plan import ServerPlan, ServerRequest, prepare
from colony.servers.vanilla.process import Vanilla, running

M = TypeVar("M", bound=BaseModel)


def run(
    scenario: Annotated[
        str | None,
        typer.Argument(help=f"{', '.join(built_in_names())}, or a TOML file. Options override what it says."),
    ] = None,
    bots: Annotated[
        int | None,
        typer.Option(min=1, max=MOST_RESIDENTS, help="How many residents.", show_default=str(USUAL_RESIDENTS)),
    ] = None,
    days: Annotated[
        float | None, typer.Option(help="Game days to run; one is 20 game minutes.", show_default="1")
    ] = None,
    aid: Annotated[
        bool | None, typer.Option(help="Offer the scenario's outside aid, which marks the run as assisted.")
    ] = None,
    seed: Seed = None,
    terrain: TerrainOption = None,
    world: WorldPath = None,
    spawn: Spawn = None,
    mc_version: McVersion = None,
    mind: minds.MindOption = None,
    offer: minds.OfferOption = None,
    tools: minds.ToolsOption = None,
    allow_code: minds.AllowCodeOption = False,
    provider: minds.ProviderOption = None,
    model: minds.ModelOption = None,
    base_url: minds.BaseUrlOption = None,
    allow_host: minds.AllowHostOption = None,
    rates: minds.RatesOption = None,
    reasoning: minds.ReasoningOption = None,
    temperature: minds.TemperatureOption = None,
    prompt: minds.PromptOption = None,
    fallback: minds.FallbackOption = None,
    timeout: minds.TimeoutOption = None,
    concurrency: minds.ConcurrencyOption = None,
    tokens_per_day: minds.TokensPerDayOption = None,
    budget_day: minds.BudgetDayOption = None,
    max_output_tokens: minds.MaxOutputTokensOption = None,
    max_cost: minds.MaxCostOption = None,
    server: Annotated[
        str | None,
        typer.Option(
            metavar="HOST:PORT|lan|vanilla",
            help="Join this server or a world opened to LAN, or start Mojang's own.",
            show_default="the embedded world",
        ),
    ] = None,
    guest: Guest = None,
    server_dir: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where the vanilla server lives.", show_default="in the run's folder"),
    ] = None,
    jar: JarOption = None,
    accept_eula: AcceptEula = False,
    update_properties: UpdateProperties = None,
    rcon: Annotated[str | None, typer.Option(metavar="HOST:PORT", help="Its RCON, for a scenario's set-up.")] = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="The port of a server that is started.", show_default="any free"),
    ] = None,
    speed: Annotated[
        str | None, typer.Option(help="max, or times real time.", show_default="max; 1 with --server")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="The run's folder: new, or empty.", show_default="under runs/")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Go on from this run's last save, with its settings.")
    ] = None,
    reflexes: Annotated[
        bool | None, typer.Option(help="Let residents act without their minds in an emergency.", show_default="on")
    ] = None,
    switch: SwitchTexts = None,
    dashboard: Annotated[bool, typer.Option(help="Serve the dashboard on loopback, and show a live table.")] = True,
    as_json: AsJson = False,
) -> None:
    """Run a colony, and end with a summary and a ledger."""
    if days is not None and not 0 < days <= 1000:
        raise BadInput(f"--days takes a number above 0 and up to 1000, not {days:g}.")
    hosts, price = minds.named_hosts(base_url, allow_host), minds.parse_rates(rates)
    if resume:
        fixed = {
            "a scenario": scenario,
            "--bots": bots,
            "--aid or --no-aid": aid,
            "--seed": seed,
            "--terrain": terrain,
            "--spawn": spawn,
            "--mc-version": mc_version,
            "--server": server,
            "--server-dir": server_dir,
            "--rcon": rcon,
            "--out": out,
        }
        if clash := next((name for name, value in fixed.items() if value is not None), None):
            raise BadInput(f"--resume takes the world and the residents from the run's folder. Leave out {clash}.")
    with contextlib.ExitStack() as stack:
        past = stack.enter_context(resuming(resume, days)) if resume else None
        written = past.save.scenario if past else load_scenario(scenario) if scenario is not None else Scenario()
        if past and resume and (written.world.save or world is not None):
            source_to_resume(past.save.world_in(resume), world, say)
        place = _with(written.server, address=server, rcon=rcon, folder=server_dir and str(server_dir.absolute()))
        if not place.managed:
            for_vanilla = {"--server-dir": place.folder, "--jar": jar, "--accept-eula": accept_eula or None}
            refuse_given(for_vanilla | {"--update-properties": update_properties}, "goes with --server vanilla.")
        if place.address and not place.managed:
            refuse_given(
                {"--seed": seed, "--port": port}, "is for a server that is started. Leave it out, or --server."
            )
        switches = written.world.switches | parse_switches(switch)
        if place.address and switches.chosen:
            raise BadInput("Switches are for the embedded world. Leave them out, or --server.")
        if aid and not written.aid:
            raise BadInput("--aid needs a scenario with an [aid] table, such as famine.")
        asked_seed = written.world.seed if seed is None else seed
        if provider or base_url:
            written = written.model_copy(update={"provider": provider, "base_url": base_url})
        # A save spells out every limit, and the default cap is not one that was asked for.
        limits = Limits(**written.budget.model_dump(exclude_defaults=True)) if past else written.budget
        chosen = _with(
            written.model_copy(update=minds.parse_asking(reasoning, temperature, prompt).chosen),
            days=days,
            aid=written.aid and _with(written.aid, offered=aid),
            tools=minds.parse_offer(offer),
            model=model,
            fallback=fallback,
            timeout=timeout,
            concurrency=concurrency,
            reflexes=reflexes,
            guest=guest,
            residents=written.filled_to(bots),
            budget=minds.limits_from(limits, tokens_per_day, budget_day, max_output_tokens, max_cost),
            world=_with(
                written.world,
                seed=pick_seed(asked_seed),
                save=None if world is None else str(save_path(world)),
                spawn=spawn,
                speed=speed,
                port=port,
                switches=switches,
                mc_version=mc_version,
            ),
            server=place,
        )
        chosen, code = (
            minds.with_named_code(chosen.on_terrain(terrain), mind, tools),
            minds.named_code(mind, tools, allowed=allow_code),
        )
        named = any(each.model or each.provider or each.base_url or each.chosen for each in (chosen, *chosen.residents))
        played = set(past.tally.manifest.minds.values()) - {"scripted"} if past and past.tally.manifest else set()
        if played and mind is None and ("llm" in played or not chosen.own_minds):
            raise BadInput(
                "This run was not played by the script. Go on with --mind llm, or hand it over with --mind scripted."
            )
        if mind != "llm" and named:
            say(f"No model is asked without --mind llm{'' if chosen.own_minds else ': every resident is scripted'}.")
        code.check([chosen.tool_files], chosen.own_minds)
        folder = resume or stack.enter_context(folder_for_new_run(out))
        plan = None
        if place.managed:
            source_of(chosen, folder)  # Which refuses a save before anything is fetched.
            order = replace(
                _order(chosen, folder, past, asked_seed),
                jar=jar,
                accept_eula=accept_eula,
                update_properties=update_properties,
            )
            plan = prepare(order, ask, say)
            chosen = _with(chosen, world=_with(chosen.world, mc_version=plan.version))
        if as_json:  # A user's mind or tool may print.
            stack.enter_context(contextlib.redirect_stdout(sys.stderr))
        log_whole_process()
        summary, text, silence = asyncio.run(
            _play(
                chosen,
                folder,
                past,
                plan,
                hosts,
                price,
                code,
                rcon_named=bool(rcon),
                models=mind == "llm",
                live=dashboard,
            )
        )
    (say if as_json else print)(text)
    if as_json:
        print(json.dumps(summary))
    if silence:
        say(f"error: {silence}")
    missed = summary["goal"] and not summary["goal"]["met"] and summary["ended"] != "interrupted"
    if missed or silence or summary["ended"] in ("crashed", "disconnected") or "unwritten_events" in summary:
        raise typer.Exit(1)


def _with(table: M, **options: object) -> M:
    return table.model_copy(update={name: value for name, value in options.items() if value is not None})


def _order(scenario: Scenario, run: Path, past: Past | None, asked_seed: int | None) -> ServerRequest:
    world, home = scenario.world, Home(Path(scenario.server.folder or run / "server"))
    speed_of(scenario)  # What would be refused anyway is refused before anything is fetched.
    players = max(len(scenario.residents), scenario.life.rules(len(scenario.residents)).population)
    order = ServerRequest(home.path, world.mc_version, players=players, port=world.port, difficulty=world.difficulty)
    if past and not home.has_world:
        raise BadInput(f"The run's world is no longer in {home.path}, so it cannot be resumed.")
    if past:
        return order
    return replace(order, seed=asked_seed, flat=world.terrain == "flat")


async def _play(
    scenario: Scenario,
    folder: Path,
    past: Past | None,
    plan: ServerPlan | None,
    hosts: list[str],
    rates: Rates | None,
    code: UserCode,
    *,
    rcon_named: bool,
    models: bool,
    live: bool,
) -> tuple[dict[str, Any], str, str | None]:
    """The summary, its text, and the complaint about a model that never decided."""
    async with contextlib.AsyncExitStack() as stack:
        gateway = None
        if models:
            gateway = Gateway(scenario.budget, timeout=timeout_of(scenario), concurrency=scenario.concurrency, tell=say)
            await stack.enter_async_context(gateway)
            if past:
                gateway.budget.keep_in(folder / SPENDING, past.spending)
        settings = await set_up(scenario, folder, gateway, hosts, rates, rcon_named=rcon_named, code=code)
        node = runtime()
        vanilla = await stack.enter_async_context(_serving(plan, folder)) if plan else None
        if vanilla:
            settings = _on(vanilla, settings)
        colony = Run(settings, node, say, gateway, past)
        if vanilla:
            vanilla.ended.add_done_callback(lambda _: colony.end(*_ending(vanilla)))
        where = settings.target.server or f"the embedded world, {settings.target.land}"
        if past:
            say(f"Resuming from tick {past.save.tick}, with {len(past.tally.living)} alive.")
        where = f"{where} (Minecraft {settings.target.version})"
        if scenario.server.rcon:
            where += f", with RCON at {scenario.server.rcon}"
        say(f"Residents: {len(settings.parts)}. Days: {scenario.days:g}. On {where}. Ctrl-C ends the run.")
        if scenario.guests:
            say("As guests, they leave alone what others have built, stored, sown or penned. --no-guest lifts that.")
        if live:
            await stack.enter_async_context(dashboard_beside(folder, say))
        display = asyncio.create_task(show_progress(progress, colony.tally, live=live))
        try:
            with on_interrupt(lambda: colony.end("interrupted")), collecting_seldom():
                return await colony.play(), summary_text(colony.tally, folder), colony.silence.complaint()
        finally:
            display.cancel()
            await asyncio.wait([display])


@contextlib.asynccontextmanager
async def _serving(plan: ServerPlan, run: Path) -> AsyncIterator[Vanilla]:
    vanilla, explained = None, False
    try:
        async with running(plan, say) as vanilla:
            yield vanilla
            explained = vanilla.ended.done()  # By the summary.
    finally:
        if vanilla and vanilla.ended.done() and (trouble := vanilla.trouble):
            discard_save(run)
            say(
                f"{'' if explained else f'{trouble} '}The world may be behind the ledger, so the run cannot be resumed."
            )


def _on(vanilla: Vanilla, settings: Settings) -> Settings:
    target = replace(settings.target, server=vanilla.address, version=vanilla.version, home=vanilla.home.path)
    scenario = _with(settings.scenario, world=_with(settings.scenario.world, mc_version=vanilla.version))
    return replace(settings, scenario=scenario, target=target, rcon=vanilla.rcon)


def _ending(vanilla: Vanilla) -> tuple[str, str]:
    return ("crashed", vanilla.trouble) if vanilla.trouble else ("disconnected", "The server was told to stop.")
