"""What `colony why` says of an event, found through the index rather than by reading the ledger again."""

from colony.analysis.why.action import ActionDetail, detail_of
from colony.analysis.why.death import Plight, plight_of
from colony.analysis.why.overview import Mention
from colony.analysis.why.text import action_lines, plight_lines
from colony.dashboard.index import Index
from colony.dashboard.models import Why
from colony.ledger import events
from recipes import VERSIONS, load_book

_OWN = ("vitals", "decision", "action", "interrupt", "ate")
_MOST_OWN, _MOST_BLOCKS = 2000, 50_000


def explainable(event: events.Event) -> bool:
    return event.kind in ("action", "death") or (isinstance(event, events.Alerted) and event.code == "starving")


def explain(index: Index, seq: int) -> Why | None:
    """A decision stands for its action, and so does anything else that an action caused."""
    (event,) = index.read([seq], lean=False)
    detail: ActionDetail | Plight
    if isinstance(event, events.Death | events.Alerted) and explainable(event):
        (manifest,) = index.read_all(events.Manifest, [0])
        book = load_book(manifest.mc_version if manifest.mc_version in VERSIONS else VERSIONS[0])
        detail = plight_of(event, index.read(_lead_up(index, event), lean=False), _running(index, event), book)
    elif acted := _action(index, event):
        decided = index.read_all(events.Decided, _cause(index, acted), lean=False)
        detail = detail_of(acted, decided[0] if decided else None)
    else:
        return None
    if (written := index.following("diary", event.actor, seq)) is not None:
        (diary,) = index.read_all(events.Diary, [written])
        detail.diary = Mention.of(diary, diary.text)
    lines = action_lines(detail) if isinstance(detail, ActionDetail) else plight_lines(detail)
    return Why(seq=seq, text="\n".join(lines), detail=detail.model_dump(mode="json"))


def _lead_up(index: Index, blow: events.Death | events.Alerted) -> list[int]:
    seqs = set(index.find(_OWN, blow.actor, until=blow.seq, last=_MOST_OWN))
    if isinstance(blow, events.Alerted) or blow.damage == "starve":
        names = index.actors("joined")
        seqs |= {index.latest(kind, name, blow.seq) for kind in ("joined", "position", "items") for name in names}
        seqs.update(index.find(["contents", "death"], until=blow.seq))
        seqs.update(index.find(["block"], until=blow.seq, last=_MOST_BLOCKS))
    return sorted(seqs - {-1})


def _running(index: Index, during: events.Entry) -> events.Acted | None:
    ended, begun = (index.following(kind, during.actor, during.seq) for kind in ("action", "decision"))
    if ended is None or (begun is not None and begun < ended):
        return None
    return index.read_all(events.Acted, [ended], lean=False)[0]


def _end_of(index: Index, decided: events.Decided) -> events.Acted | None:
    """A goal's calls come between its decision and its end."""
    seq = decided.seq
    while (ended := index.following("action", decided.actor, seq)) is not None:
        (acted,) = index.read_all(events.Acted, [seq := ended])
        if acted.cause == decided.seq:
            return index.read_all(events.Acted, [ended], lean=False)[0]
    return None


def _action(index: Index, event: events.Event) -> events.Acted | None:
    if isinstance(event, events.Acted):
        return event
    if isinstance(event, events.Decided):
        return _end_of(index, event)
    if isinstance(event, events.Alerted | events.Disconnection):
        return _running(index, event)
    # A cause comes earlier, so this ends even in a damaged ledger.
    cause = next(index.read([seq for seq in _cause(index, event) if seq < event.seq], lean=False), None)
    return _action(index, cause) if isinstance(cause, events.Acted | events.Decided) else None


def _cause(index: Index, event: events.Entry) -> list[int]:
    return [event.cause] if event.cause is not None and index.holds(event.cause) else []
