"""The options that choose and limit a mind. Each defaults to None, so that a scenario file can supply the value."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, get_args

import typer
from pydantic import ValidationError

from colony.errors import BadInput
from colony.llm.budget import Limits
from colony.llm.hosts import parse_host
from colony.llm.providers import DEFAULT_MODEL, DEFAULT_PROVIDER, PROVIDERS, Rates, tidy_url
from colony.llm.reasoning import Reasoning
from colony.scenario.asking import HOTTEST, Asking, read_prompt
from colony.scenario.file import Scenario
from colony.scenario.offers import checked_offer
from colony.scenario.user_code import (
    BUILT_IN_MINDS,
    SILENT,
    UserCode,
    file_from,
    files_of,
    mind_from,
    parse_file,
    parse_mind,
)
from primitives.base.words import listed, quoted
from primitives.toolset import Toolset

_LONGEST_TIMEOUT = 3600


def _seconds(value: float | None) -> float | None:
    if value is not None and not 0 < value <= _LONGEST_TIMEOUT:
        raise BadInput(f"--timeout takes seconds above 0 and up to {_LONGEST_TIMEOUT}, not {value:g}.")
    return value


def _mind(value: str | None) -> str | None:
    if value is not None and value != SILENT and is_own(value):
        if ".py" not in value:
            raise BadInput(f"There is no mind {quoted(value)}. Choose scripted, silent, llm or FILE.py:Class.")
        parse_mind(value)
    return value


def is_own(mind: str | None) -> bool:
    return mind is not None and mind not in BUILT_IN_MINDS


def named_code(mind: str | None, tools: Iterable[str] | None, *, allowed: bool = False) -> UserCode:
    """The files on the command line may be run."""
    files = files_of(mind) if mind and is_own(mind) else []
    return UserCode([*files, *map(parse_file, tools or ())], allowed=allowed)


def with_named_code(scenario: Scenario, mind: str | None, tools: list[str] | None) -> Scenario:
    """A resident's own `mind` holds against any --mind but scripted, as its own model does against --model."""
    if tools:
        scenario = scenario.model_copy(update={"tool_files": [file_from(Path(), file) for file in tools]})
    if mind == "scripted":
        return scenario.without_own_minds()
    if mind is None:
        return scenario
    return scenario.model_copy(update={"mind": mind_from(Path(), mind) if is_own(mind) else None})


def named_tools(files: list[str] | None) -> Toolset:
    """The built-in ones, and those of the files on the command line."""
    return named_code(None, files).toolset(files or ())


def parse_rates(text: str | None) -> Rates | None:
    if text is None:
        return None
    try:
        read, written = (float(part.strip().removeprefix("$")) for part in text.split(","))
        return Rates(input=read, output=written)
    except ValueError:
        raise BadInput(
            f"--rates takes the dollars for a million tokens in and out, such as 0.25,2. Not {quoted(text)}."
        ) from None


def parse_reasoning(text: str | None) -> Reasoning | None:
    efforts: tuple[Reasoning, ...] = get_args(Reasoning)
    effort = next((each for each in efforts if each == (text or "").lower()), None)
    if text is not None and effort is None:
        raise BadInput(f"--reasoning takes {listed(efforts, 'or')}, not {quoted(text)}.")
    return effort


def parse_asking(reasoning: str | None, temperature: float | None, prompt: Path | None) -> Asking:
    if temperature is not None and not 0 <= temperature <= HOTTEST:
        raise BadInput(f"--temperature takes a number from 0 to {HOTTEST}, not {temperature:g}.")
    text = None if prompt is None else read_prompt(prompt)
    return Asking(reasoning=parse_reasoning(reasoning), temperature=temperature, prompt_text=text)


def parse_offer(texts: list[str] | None) -> list[str] | None:
    if not texts:
        return None
    if not (names := " ".join(texts).replace(",", " ").split()):
        raise BadInput("--offer takes tools or groups of tools, such as survival,gathering,craft.")
    return checked_offer(names)


def named_hosts(base_url: str | None, allowed: list[str] | None = None) -> list[str]:
    """Those to which the command line lets a key go."""
    for host in allowed or ():
        parse_host(host)
    return [*([tidy_url(base_url)] if base_url is not None else []), *(allowed or ())]


MindOption = Annotated[
    str | None,
    typer.Option(
        "--mind",
        metavar="scripted|silent|llm|FILE.py:Class",
        help="Who decides: the script, the script unheard, a model, or a class of your own.",
        callback=_mind,
    ),
]
OfferOption = Annotated[
    list[str] | None,
    typer.Option(
        "--offer",
        metavar="NAME,...",
        help="Offer minds only these built-in tools or groups, such as survival,gathering,craft or usual,obtain.",
        show_default="all",
    ),
]
ToolsOption = Annotated[
    list[str] | None,
    typer.Option("--tools", metavar="FILE.py", help="Add the tools that this file defines. May be repeated."),
]
AllowCodeOption = Annotated[
    bool, typer.Option("--allow-code", help="Run the Python files that a scenario, a plan or a save names.")
]
ProviderOption = Annotated[
    str | None, typer.Option("--provider", help=f"{listed(PROVIDERS, 'or')}.", show_default=DEFAULT_PROVIDER)
]
ModelOption = Annotated[str | None, typer.Option("--model", help="The model's name.", show_default=DEFAULT_MODEL)]
BaseUrlOption = Annotated[
    str | None, typer.Option("--base-url", metavar="URL", help="Any OpenAI-compatible endpoint, usually ending in /v1.")
]
AllowHostOption = Annotated[
    list[str] | None,
    typer.Option("--allow-host", metavar="HOST", help="Let a file send COLONY_API_KEY to this host. May be repeated."),
]
RatesOption = Annotated[
    str | None,
    typer.Option("--rates", metavar="IN,OUT", help="Dollars for a million tokens.", show_default="the published price"),
]
ReasoningOption = Annotated[
    str | None,
    typer.Option(
        "--reasoning",
        metavar="EFFORT",
        help=f"How hard the model thinks: {listed(get_args(Reasoning), 'or')}, which is its own.",
        show_default="low, where it can be set",
    ),
]
TemperatureOption = Annotated[
    float | None, typer.Option("--temperature", help=f"From 0 to {HOTTEST}.", show_default="the model's own")
]
PromptOption = Annotated[
    Path | None,
    typer.Option("--prompt", metavar="FILE", help="Tell the model this text in place of the built-in advice."),
]
TimeoutOption = Annotated[
    float | None,
    typer.Option(
        "--timeout",
        callback=_seconds,
        help="Seconds that the model has for a decision.",
        show_default="20, or 120 where the world waits",
    ),
]
ConcurrencyOption = Annotated[
    int | None, typer.Option("--concurrency", min=1, max=256, help="Model calls at a time.", show_default="4")
]
TokensPerDayOption = Annotated[
    int | None, typer.Option("--tokens-per-day", help="Tokens for each resident in a day.", show_default=False)
]
BudgetDayOption = Annotated[
    str | None,
    typer.Option("--budget-day", metavar="game|calendar", help="The day of --tokens-per-day.", show_default="game"),
]
MaxOutputTokensOption = Annotated[
    int | None,
    typer.Option("--max-output-tokens", help="Output tokens a call, reasoning included.", show_default="2048"),
]
MaxCostOption = Annotated[
    float | None,
    typer.Option(
        "--max-cost", metavar="USD", help="The cap on all that is spent, across resumes and restarts.", show_default="5"
    ),
]
FallbackOption = Annotated[
    bool | None,
    typer.Option(
        "--fallback/--no-fallback",
        help="When the model gives no decision, let the scripted mind make it, or wait.",
        show_default="fallback",
    ),
]


def limits_from(
    base: Limits,
    tokens_per_day: int | None,
    budget_day: str | None,
    max_output_tokens: int | None,
    max_cost: float | None,
) -> Limits:
    options = {
        "tokens_per_day": ("--tokens-per-day", tokens_per_day),
        "day": ("--budget-day", budget_day),
        "max_output_tokens": ("--max-output-tokens", max_output_tokens),
        "cost_usd": ("--max-cost", max_cost),
    }
    given = {field: value for field, (_, value) in options.items() if value is not None}
    try:
        return Limits.model_validate(base.model_dump(exclude_unset=True) | given)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise BadInput(f"{options[str(error['loc'][0])][0]}: {error['msg'].lower()}.") from None
