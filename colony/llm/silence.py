"""Notices a model that was asked for decisions and never gave one, so that such a run does not pass for a success."""

from collections.abc import Mapping

from colony.ledger import events

_NOT_SILENCE = ("overtaken", "stopped", "claim_withheld")


class Silence:
    def __init__(self, models: Mapping[str, str]) -> None:
        """`models` are by resident. A user's own mind goes by its name."""
        self._models = models
        self._decided: set[str] = set()
        self._failures: dict[str, events.Undecided] = {}

    def add(self, event: events.Event) -> None:
        if (model := self._models.get(event.actor or "")) is None:
            return
        if isinstance(event, events.Decided) and event.origin.counted_as in ("llm", model):
            self._decided.add(model)
        elif isinstance(event, events.Undecided) and event.why not in _NOT_SILENCE:
            self._failures[model] = event

    def complaint(self, *whys: str) -> str | None:
        """With `whys`, only of a model whose last failure was one of them."""
        for model, last in self._failures.items():
            if model not in self._decided and (not whys or last.why in whys):
                return f"{model} made no decision in the game. Its last failure was {last.why}: {last.detail}"
        return None
