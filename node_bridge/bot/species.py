"""What a player knows of each kind of creature. The table is js/bot/senses/species.csv, which the bots read too.

Health and melee damage are vanilla's attributes, as the Pumpkin server extracted them, with the usual weapon added.
Slimes are the largest size. A walker's speed is 43 times the square of its `movement_speed` in a chase. The bow's range
and the creeper's figures follow Pumpkin's code. Other ranges, the damage of shots, the speeds of what flies, swims or
hops, and what provokes each are estimates that have not been measured in the game.
"""

import csv
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator

from node_bridge.types import Message

Provocation = Literal["sight", "dark", "water", "noise", "gaze", "blow", "pack", "young", "touch", "standing_still"]


class Species(Message):
    kind: str
    monster: bool
    attack: Literal["none", "melee", "ranged", "blast"]
    range: float
    """Of its shots or its fuse. Some that fight hand to hand also have one, as a drowned has with a trident."""
    effect: str
    """What its attack leaves behind, if anything."""
    health: float
    damage: float
    """Of one attack, on normal difficulty."""
    speed: float
    """Blocks a second when it gives chase."""
    moves: Literal["walks", "climbs", "swims", "flies"]
    alarm: float
    """How near it must come to be a menace, once it is hostile."""
    response: Literal["fight", "flee", "hide", "leave"]
    """To a menace. `fight` is only for a fight that can be won, and `hide` is under a roof."""
    provoked_by: Annotated[frozenset[Provocation], BeforeValidator(str.split)]
    """`pack` is a blow at another of its kind. `noise` needs no line of sight, and `water` is a player in it."""

    @property
    def neutral(self) -> bool:
        """It can do harm, but does none to somebody who leaves it alone, at any hour."""
        return self.attack != "none" and not self.provoked_by & {"sight", "dark", "noise"}


with (Path(__file__).parents[1] / "js/bot/senses/species.csv").open(encoding="utf-8", newline="") as _file:
    SPECIES = {row["kind"]: Species.model_validate(row) for row in csv.DictReader(_file)}


def species_of(kind: str) -> Species:
    """One that the table lacks, such as a mod's, is left alone, and fled from if it strikes."""
    return SPECIES.get(kind) or SPECIES["unknown"]
