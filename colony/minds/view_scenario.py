"""The part of a view that holds a scenario's goal of inventory."""

from typing import Literal

from pydantic import BaseModel, ConfigDict


class Wanted(BaseModel):
    """These `items` must be held: by `anyone` of the `holders`, by `everyone` of them, or by all `together`."""

    model_config = ConfigDict(frozen=True)

    items: dict[str, int]
    holders: tuple[str, ...]
    by: Literal["anyone", "everyone", "together"] = "anyone"
