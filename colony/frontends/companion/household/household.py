"""Hears each line before the plain orders do, and takes those that are about the household."""

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from colony.frontends.companion.duty import Duty
from colony.frontends.companion.errand import Errand
from colony.frontends.companion.household import places, rule_words, rules
from colony.frontends.companion.household.asking import Asking
from colony.frontends.companion.household.friends import Friend, Friends
from colony.frontends.companion.household.line import Line
from colony.frontends.companion.owner import Owner
from colony.frontends.companion.reading.ear import Ear
from colony.frontends.companion.wishes import Forbidden, Note, Several, Unclear, Wish
from colony.resident.resident import Resident
from node_bridge.bot.events import Chat
from primitives.base.outcome import Call
from primitives.base.words import clipped
from primitives.knowledge.meals import is_food

Heard = list[tuple[str, Wish]]

_NEXT_BAN = re.compile(r"(?:[,.;!]+|,? and) (?=(?:don.?t|do not|never|leave|stay out)\b)", re.IGNORECASE)


def _unless_unbound(heard: Heard) -> Heard:
    """Work is not begun beside a rule that has been refused, or still may be."""
    if not any(isinstance(wish, Note) and (wish.refused or wish.later) for _, wish in heard):
        return heard
    held = 'I have not begun "{}". Give me that order by itself.'
    return [
        (part, wish if isinstance(wish, Note | str) else Note(held.format(clipped(part, 60)), refused=True))
        for part, wish in heard
    ]


class Household:
    def __init__(self, duty: Duty, ear: Ear) -> None:
        self._duty, self._owner = duty, duty.owner
        self._leader: Owner = duty.owner
        """Whom it follows and guards between orders."""
        self._ears = {duty.owner: ear}
        self._friends, self.asking = Friends(self._part_from), Asking()

    def enter(self, resident: Resident) -> None:
        kept = resident.state.sites.rules
        kept.rules, kept.asks = resident.memory.rules, resident.state.careful
        kept.entrusted = self._entrusted
        self._friends.recall(resident.memory)

    def _entrusted(self, made: Call | None) -> Mapping[str, int]:
        """What it has fetched after the owner's death. It eats of that rather than starve and drop it all."""
        duty, death = self._duty, self._duty.resident.memory.owners_death
        returning = made and duty.tools.called(made.tool).delivers and self._owner.name in made.args.values()
        if not (death and death.wanted) or returning:
            return {}
        return {item: n for item, n in death.haul.items() if duty.senses.food or not is_food(duty.book, item)}

    def speaker_of(self, chat: Chat) -> Owner | None:
        """None for a stranger."""
        return self._owner if self._owner.spoke(chat) else self._friends.speaker_of(chat)

    def look_among(self, uuids: Mapping[str, str]) -> None:
        for person in self._ears:
            person.look_among(uuids)

    def note_on(self, errand: Errand, speaker: Owner) -> None:
        """For each order of the line that has just been heard: whose it is, and the leave that came with it."""
        errand.friend = None if speaker is self._owner else speaker
        if self.asking.granted:
            errand.leave, errand.plain = self.asking.granted, True

    def hear(self, text: str, speaker: Owner, *, addressed: bool, guesses: bool) -> Heard:
        resident, duty = self._duty.resident, self._duty
        line = Line(text, speaker, self._owner, resident)
        if speaker not in self._ears:
            self._ears[speaker] = Ear(duty.tools, duty.book, resident.name, speaker)
        ear = self._ears[speaker]
        heard = self._settled(line, lambda words: ear.hear(words, resident.known, guesses=False))
        if heard:
            ear.drop_offer()
            return heard

        def noted(clause: str) -> bool:
            said = replace(line, text=clause)
            return rules.can_keep(said) or bool(places.naming(said))

        heard = ear.hear(text, resident.known, addressed=addressed, guesses=guesses, noted=noted)
        return _unless_unbound([(part, self._read_again(replace(line, text=part), wish, ear)) for part, wish in heard])

    def restated(self, text: str, speaker: Owner, plainly: Callable[[str], Wish]) -> Wish:
        """A model's words for the speaker's. They can set a rule or name a chest, and do nothing else of ours."""
        line = Line(text, speaker, self._owner, self._duty.resident)
        at_chest = places.at_named_chest(line, lambda words: [(words, plainly(words))])
        return rules.ban(line) or places.naming(line) or (at_chest[0][1] if at_chest else plainly(text))

    def _settled(self, line: Line, plainly: Callable[[str], Heard]) -> Heard | None:
        if answer := self.asking.hear(line):
            return [(self.asking.granted.what if self.asking.granted else line.text, answer)]
        pieces = [replace(line, text=piece) for piece in _NEXT_BAN.split(line.text)]
        if pieces[1:] and all(rule_words.sounds_like_a_rule(piece.words) for piece in pieces):
            return [(piece.text, self._about(piece) or rules.unkept()) for piece in pieces]
        if wish := self._about(line):
            return [(line.text, wish)]
        return places.at_named_chest(line, plainly)

    def _about(self, line: Line) -> Wish | None:
        return self._friends.hear(line) or rules.hear(line) or places.hear(line)

    def _read_again(self, line: Line, wish: Wish, ear: Ear) -> Wish:
        """A rule may follow a "stop". One that cannot be held to is kept from a model, which might promise to."""
        if wish == "stop" and line.speaker is not self._owner:
            return self.stop_for(line.speaker)
        if isinstance(wish, Note) and not (wish.words or wish.later):
            return self._about(line) or rules.unkept()
        if not (isinstance(wish, Unclear | Forbidden) and rule_words.sounds_like_a_rule(line.words)):
            return wish
        if about := self._about(line):
            ear.drop_offer()
            return about
        if isinstance(wish, Unclear) and wish.offer and not rule_words.banned(replace(line, text=wish.offer).words):
            return replace(wish, why=f'I cannot hold to that as a rule. Shall I just "{wish.offer}", once?')
        return wish if isinstance(wish, Forbidden) or wish.offer else rules.unkept()

    def stop_for(self, friend: Owner, but: Errand | None = None) -> Note:
        """A friend's "stop" ends only what that friend has ordered."""
        dropped = self._duty.orders.drop(lambda errand: errand.friend is friend and errand is not but)
        followed = self._leader is friend
        self._let_go(friend)
        return Note("Stopped." if dropped or followed else "I have no order of yours to stop.")

    def _part_from(self, friend: Friend) -> None:
        self._duty.orders.drop(lambda errand: errand.friend is friend)
        self._ears.pop(friend, None)
        self._let_go(friend)

    def _let_go(self, friend: Owner) -> None:
        if self._leader is friend:
            self._leader, self._duty.following = self._owner, False
            self._attend(self._owner)

    def _attend(self, person: Owner) -> None:
        self._duty.owner = self._duty.voice.listener = person
        self._duty.voice.whispers = person.whispers

    @contextlib.contextmanager
    def attending(self, errand: Errand) -> Iterator[None]:
        """For one step of an order: whoever gave it is "me", and its leave holds. A step that lacked leave asks."""
        giver, resident = errand.friend or self._owner, self._duty.resident
        kept, steps = resident.state.sites.rules, len(errand.steps)
        giver.whispers, errand.owner = errand.whispered, giver.name
        self._attend(giver)
        kept.wanted, kept.granted, kept.by_proxy = None, errand.leave, errand.friend is not None
        if isinstance(errand.wish, Several):
            errand.wish = replace(errand.wish, spared=kept.spared("items"))
        followed = self._duty.following and self._leader is self._owner
        try:
            yield
        finally:
            kept.granted, kept.by_proxy = None, False
            if errand.reply and errand.wish in ("follow", "guard", "stay", "stop"):
                self._leader = giver if self._duty.following else self._owner
            elif errand.reply and errand.friend and followed:
                self._duty.following = True  # Sent off by a friend, it comes back.
            self._attend(self._leader)
        wanted, step = kept.wanted, errand.steps[-1] if errand.steps[steps:] else None
        if not (wanted and step and wanted.call == step.call and step.outcome.status in ("refused", "failed")):
            return
        if isinstance(errand.wish, Several) and any(each.status == "done" for each in errand.outcomes(step.call.tool)):
            return  # "Kill the pigs" has not meant the pet among them.
        if errand.friend:
            errand.wish, errand.plain = Note(f"Only {self._owner.name} can have me {wanted.what}.", refused=True), True
        elif errand in self._duty.orders:
            self.asking.ask(errand, wanted, resident.body.senses.tick)
