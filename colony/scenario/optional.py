"""Keys that are left out of a stored scenario unless they are used, so that adding one changes no bench's hash."""

from typing import Any

from pydantic import Field


def optional(default: Any = None, **limits: Any) -> Any:
    return Field(default, exclude_if=lambda value: value == default, **limits)
