"""Who does what. Each post goes to the first free adult from some letter of the alphabet on, and all the others mine.

So everybody works out the same roles without talking, and a death or a coming of age moves few people: usually a
miner takes the empty post, and the rest keep theirs.

Once the house stands, each role asks on the job board for what another makes. The keeper supplies torches, the farmer
logs, the hunter meals, and miners iron tools. If a delivery is late, they provide for themselves.
"""

from typing import NamedTuple

from colony.minds.view import View


class _Post(NamedTuple):
    roles: tuple[str, ...]
    least_adults: int
    letter: str


_POSTS = (
    _Post(("farmer", "waterer", "herder"), 2, "b"),
    _Post(("hunter",), 5, "e"),
    _Post(("farmer", "waterer"), 8, "h"),
    _Post(("keeper",), 1, "a"),
    _Post(("hunter",), 13, "n"),
    _Post(("farmer",), 16, "t"),
)
_ROLES = {"miner", *(role for post in _POSTS for role in post.roles)}


def adults(view: View) -> list[str]:
    """A view that names no residents, such as a companion's, has its neighbours for them."""
    children = {each.name for each in view.neighbours if each.child}
    children |= {view.name} if view.life and view.life.child else set()
    everybody = {view.name, *(view.residents or (each.name for each in view.neighbours))}
    return sorted(everybody - children)


def of(view: View, name: str | None = None) -> set[str]:
    """The viewer's, or somebody else's. A child has none. Whatever nobody covers falls to the keeper."""
    grown = adults(view)
    roles = {each: {"miner"} for each in grown}
    free = list(grown)
    for post in (post for post in _POSTS if len(grown) >= post.least_adults):
        free.remove(holder := min(free, key=lambda each: (each.lower() < post.letter, each.lower())))
        roles[holder] = set(post.roles)
    mine = roles.get(name or view.name, set())
    return mine | _ROLES.difference(*roles.values()) if "keeper" in mine else mine
