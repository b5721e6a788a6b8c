"""The orders that a companion has yet to finish, in the order in which it will do them."""

from collections import deque
from collections.abc import Callable, Iterator

from colony.frontends.companion.errand import Errand

_SECOND_THOUGHTS_TICKS = 1200


class Orders:
    def __init__(self) -> None:
        self._waiting: deque[Errand] = deque()
        self._halted: list[Errand] = []
        self._halted_at = 0

    def __len__(self) -> int:
        return len(self._waiting)

    def __iter__(self) -> Iterator[Errand]:
        return iter(self._waiting)

    @property
    def first(self) -> Errand | None:
        """The one in hand."""
        return self._waiting[0] if self._waiting else None

    @property
    def second(self) -> Errand | None:
        return self._waiting[1] if len(self._waiting) > 1 else None

    @property
    def stopping(self) -> bool:
        """The owner has said "stop", and has not been answered yet."""
        return self.first is not None and self.first.wish == "stop"

    def add(self, errand: Errand) -> None:
        self._waiting.append(errand)
        self._halted = []

    def stop(self, errand: Errand, tick: int) -> None:
        """It takes the place of all the others, which are kept for `take_up` until the next one is added."""
        halted = [each for each in self.drop() if each.wish != "stop"]
        self._waiting.append(errand)
        self._halted, self._halted_at = halted, tick

    def take_up(self, tick: int) -> None:
        """Within a minute of a stop, those that it halted go on from where they were."""
        if tick - self._halted_at <= _SECOND_THOUGHTS_TICKS:
            self._waiting.extend(self._halted)
        self._halted = []

    def cut_in(self, errand: Errand) -> None:
        """Work on the one in hand is halted, and taken up again afterwards."""
        self._waiting.appendleft(errand)

    def drop(self, unwanted: Callable[[Errand], bool] = lambda _: True) -> list[Errand]:
        """Gives those that were dropped. Work on one of them is halted."""
        self._halted = [each for each in self._halted if not unwanted(each)]
        dropped = [each for each in self._waiting if unwanted(each)]
        self._waiting = deque(each for each in self._waiting if each not in dropped)
        return dropped

    def finish(self, errand: Errand) -> None:
        self._waiting.remove(errand)
