"""A sign as the server sent it."""

from node_bridge.types import Cell, Message


class Sign(Message):
    """Its lines are players' words: data, to be quoted wherever it is shown."""

    at: Cell
    front: tuple[str, ...]
    back: tuple[str, ...]
    distance: float
