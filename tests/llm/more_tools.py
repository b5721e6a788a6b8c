"""Tools of the size that further verbs and users' own have, to make up a set of 50. They are shown, never run."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, create_model

from primitives.contract.arguments import Count, Height, Level, Name
from primitives.contract.tool import Tool
from primitives.toolset import Toolset


class Shown(Tool):
    async def perform(self, ctx):
        raise NotImplementedError


class Stop(BaseModel):
    x: Level
    z: Level


ITEM, COUNT, TARGET = {"item": Name}, {"count": (Count, 1)}, {"target": (Name | None, None)}
SPOT = {"x": (Level | None, None), "y": (Height | None, None), "z": (Level | None, None)}
BOX = {"x": Level, "y": Height, "z": Level, "to_x": Level, "to_y": Height, "to_z": Level}
MORE = {
    "obtain": ("Hold that many of an item, by whatever gathering, crafting and smelting it takes.", ITEM | COUNT),
    "use": (
        "Use an item on a creature or block: fill or pour a bucket, milk, bone meal, a lever, a hatch, light a fire.",
        {"item": (Name | None, None)} | TARGET | SPOT,
    ),
    "look": ("Tell what is at a position or target, as far as you can see it.", TARGET | SPOT),
    "fill": ('Make every cell of a box that block. "air" clears it.', ITEM | BOX | {"hollow": (bool, False)}),
    "breed": ("Feed two animals of a kind so that they have a baby. You need their food.", {"animal": Name}),
    "lead": ("Lure an animal to a place with its food.", {"animal": Name, "to": Name}),
    "fish": ("Fish in water nearby, with a rod. A catch takes about 20 s.", COUNT),
    "trade": ("Buy an item from a villager nearby, at the best price on offer.", ITEM | COUNT),
    "write": ("Write and sign a book. You need a book and quill.", {"title": Name, "text": str}),
    "read": ("Read a book that you carry.", {"title": (Name | None, None)}),
    "light": (
        "Place torches until no monster can spawn around you.",
        {"radius": (Annotated[int, Field(ge=1, le=32)], 8)},
    ),
    "start_family": ("Have a child with a partner, who must ask for it too.", {"partner": Name, "name": Name}),
    "shear": ("Cut wool from sheep without harming them. You need shears.", COUNT),
    "tame": ("Feed a wolf, cat or horse until it is yours.", {"animal": Name}),
    "enchant": ("Enchant an item at a table. It costs lapis and levels.", ITEM),
    "repair": ("Mend a worn tool with another of its kind.", ITEM),
    "travel": ("Go through the nearest portal.", {"dimension": Literal["overworld", "nether", "end"]}),
    "patrol": ("Walk from stop to stop, and fight the monsters that you meet.", {"stops": list[Stop]}),
    "stock_up": ("Fell trees and turn them into planks.", {"logs": (int, 2)}),
}


def filled_to(count):
    usual = Toolset.built_in().without("aid")
    more = [
        create_model(name, __base__=Shown, __doc__=text, **fields)
        for name, (text, fields) in MORE.items()
        if name not in usual
    ]
    return usual.including(*more[: count - len(usual)])
