"""The lists of tools that a scenario offers."""

from typing import Annotated

from pydantic import AfterValidator, Field

from colony.errors import BadInput
from primitives.toolset import Toolset

USUAL = "usual"
"""Among `tools`, it stands for all that a run offers by default."""


def named_tools(names: list[str]) -> Toolset:
    """A tool that is kept out of scored runs is there if it is named. None that needs outside aid is."""
    built_in = Toolset.built_in()
    spelt_out = (each for name in names for each in (built_in.offered() if name == USUAL else [name]))
    return built_in.only(*spelt_out).offered(scored=False)


def checked_offer(names: list[str]) -> list[str]:
    """Raises `BadInput` unless each is a built-in tool or a group, and they leave a mind something to do."""
    if not named_tools(names):
        raise BadInput("A mind needs more than plead, which is offered only with outside aid.")
    return names


def _known(names: list[str]) -> list[str]:
    try:
        return checked_offer(names)
    except BadInput as wrong:
        raise ValueError(str(wrong)[:1].lower() + str(wrong)[1:]) from None


ToolNames = Annotated[list[str], Field(min_length=1), AfterValidator(_known)]
