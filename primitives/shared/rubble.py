"""Which of the rubble that a resident carries is its own to throw away."""

from collections import Counter
from collections.abc import Mapping

from pydantic import BaseModel, PrivateAttr

RUBBLE = (
    *("tuff", "diorite", "granite", "andesite", "calcite", "dripstone_block", "smooth_basalt", "basalt", "netherrack"),
    *("gravel", "coarse_dirt", "rooted_dirt", "dirt", "red_sand", "sand", "red_sandstone", "sandstone"),
    *("blackstone", "cobbled_deepslate", "cobblestone"),
)
"""What digging yields that nobody dug for, the least useful first."""
_MOST_THROWN = 64


class Rubble(BaseModel):
    """What was asked for, taken from a chest or given to it is in neither count."""

    dug: dict[str, int] = {}
    """That it picked up while digging for something else."""
    brought: dict[str, int] | None = None
    """That it carried before its first call. None until then."""
    _thrown: list[int] = PrivateAttr(default_factory=list)

    def recount(self, held: Mapping[str, int], dug: Mapping[str, int] | None = None) -> None:
        """`dug` has been added to it since the last count, or thrown away if negative."""
        if self.brought is None:
            self.brought = {item: held[item] for item in RUBBLE if held.get(item)}
        total = Counter({item: self.dug.get(item, 0) + (dug or {}).get(item, 0) for item in RUBBLE})
        self.dug = dict(total & Counter(held))
        # What was thrown beyond the dug came out of the brought.
        self.brought = dict((Counter(self.brought) - -total) & (Counter(held) - Counter(self.dug)))

    def note_thrown(self, drop: int) -> None:
        self._thrown[:] = [*self._thrown, drop][-_MOST_THROWN:]

    def was_thrown(self, drop: int) -> bool:
        return drop in self._thrown
