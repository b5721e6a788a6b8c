"""Who does what. The living take the roles in order of their names, so a dead resident's is covered at once.

Once the house stands, each role asks on the job board for what another makes. The keeper supplies torches, the farmer
logs, hunters meals, and miners coal and iron tools. Nobody waits for a delivery: if it is late, they provide for
themselves.
"""

from colony.minds.view import View

_ROLES = ("keeper", "farmer", "miner", "miner", "hunter", "miner", "miner", "hunter", "miner", "miner")


def of(view: View) -> set[str]:
    names = sorted([view.name, *(neighbour.name for neighbour in view.neighbours)])
    # Whatever nobody covers falls to the first.
    uncovered = set(_ROLES) - set(_ROLES[: len(names)]) if names[0] == view.name else set()
    return {_ROLES[names.index(view.name) % len(_ROLES)], *uncovered}
