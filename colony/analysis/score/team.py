"""Narrows a ledger to some of its residents, and the children whose first parent is among them."""

from collections.abc import Iterable

from colony.ledger import events


class Team:
    def __init__(self, names: Iterable[str]) -> None:
        self._names = set(names)

    def narrowed(self, manifest: events.Manifest) -> events.Manifest:
        names = self._names
        return manifest.model_copy(
            update={
                "roster": [member for member in manifest.roster if member.name in names],
                "minds": {name: mind for name, mind in manifest.minds.items() if name in names},
                "models": {name: model for name, model in manifest.models.items() if name in names},
            }
        )

    def owns(self, event: events.Event) -> bool:
        """Whether it is a deed of the team's, or of nobody's. Dealings with outsiders are not."""
        if isinstance(event, events.Born) and self._names.intersection(event.parents[:1]):
            self._names.add(event.actor or "")
        if isinstance(event, events.Transfer) and event.to not in self._names:
            return False
        return event.actor is None or event.actor in self._names
