"""What another player is looking at, up to 64 blocks from their eyes. The server gives angles in steps of 1.4°."""

import math

from node_bridge.bot.body import Body
from node_bridge.bot.vision import SeenBlock
from node_bridge.types import Cell, Message, Point


class Hit(SeenBlock):
    face: Cell
    """The step from the block to the cell before the face that is looked at."""


class Gaze(Message):
    eyes: Point
    along: Point
    """Of length 1."""
    far: float
    """How far the line of sight goes."""
    hit: Hit | None
    """The first block on it, by its shape. Water and grass are looked through."""
    creature: int | None
    """The id of the first entity before that block, other than a dropped item or the bot."""

    def degrees_off(self, point: Point) -> float:
        """The angle between the line of sight and the line to a point."""
        ahead = sum((there - here) * part for there, here, part in zip(point, self.eyes, self.along, strict=True))
        return math.degrees(math.acos(max(-1, min(1, ahead / (math.dist(point, self.eyes) or 1)))))


async def gaze_of(body: Body, player: str) -> Gaze | None:
    """None if they are out of sight. It may be asked while the body is busy."""
    gaze = await body.peek("gaze_of", name=player)
    return Gaze.model_validate(gaze) if gaze else None
