"""How a model is asked: its prompt, temperature and reasoning, as a scenario, a resident or a plan sets them."""

import hashlib
import os
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, field_validator

from colony.errors import BadInput
from colony.llm.reasoning import Reasoning
from colony.scenario.optional import optional
from primitives.base.toml_files import Table, read_text
from primitives.base.words import listed, quoted

LONGEST_PROMPT = 20_000
HOTTEST = 2
_SUFFIXES = (".txt", ".md", ".prompt")


class Asking(Table):
    reasoning: Reasoning | None = optional()
    temperature: float | None = optional(ge=0, le=HOTTEST, strict=True)
    prompt: Annotated[str, Field(pattern=r"^[^\x00]+$", max_length=1000)] | None = optional()
    """A file's name. It is read once, with the file that names it, and then only says that the text came from one."""
    prompt_text: Annotated[str, Field(max_length=LONGEST_PROMPT)] | None = optional()

    @field_validator("prompt_text")
    @classmethod
    def _not_blank(cls, text: str | None) -> str | None:
        if text is not None and not text.strip():
            raise ValueError("it is empty; leave it out for the built-in prompt")
        return text

    @property
    def chosen(self) -> dict[str, Any]:
        """What is set here, to lay over another table. A prompt's name and text go together."""
        given = self.model_dump(include=set(Asking.model_fields))
        return {"prompt": None} | given if self.prompt_text else given

    def with_prompt_from(self, file: Path) -> Self:
        """Reads the prompt that `file` names. That may be a stranger's, so it gets only plain text from its folder."""
        if self.prompt is None:
            return self
        if self.prompt_text is not None:
            raise BadInput(f"{file}: give either `prompt` or `prompt_text`.")
        folder = Path(os.path.realpath(file.parent))
        path = Path(os.path.realpath(folder / self.prompt))
        hidden = not path.is_relative_to(folder) or any(part[0] == "." for part in path.relative_to(folder).parts)
        if hidden or path.suffix.lower() not in _SUFFIXES:
            raise BadInput(
                f"{file}: the prompt {quoted(self.prompt)} is not read. It must be a {listed(_SUFFIXES, 'or')} file "
                "in that folder or below it, and not hidden. --prompt takes any file."
            )
        return self.model_copy(update={"prompt_text": read_prompt(path)})


def read_prompt(path: Path) -> str:
    if not (text := read_text(path).strip()):
        raise BadInput(f"{path} holds no text, so it cannot be a prompt.")
    if len(text) > LONGEST_PROMPT:
        raise BadInput(f"{path} has {len(text):,} characters, and a prompt may have {LONGEST_PROMPT:,}.")
    return text


def prompt_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
