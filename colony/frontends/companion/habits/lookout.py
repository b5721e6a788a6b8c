"""Once asked to, it tells of monsters as they come into sight."""

from colony.frontends.companion.answers import monsters
from colony.frontends.companion.duty import Duty, Habit
from colony.frontends.companion.errand import Errand
from colony.frontends.companion.standing.guarding import monsters_near

_WITHIN, _QUIET_TICKS = 24, 200


class Lookout(Habit):
    def __init__(self) -> None:
        self._watching = False
        self._told_of: set[int] = set()

    async def take_turn(self, duty: Duty) -> bool:
        if self._watching and duty.is_due(self):
            foes = {foe.id for foe in monsters_near(duty.senses, duty.senses.position, _WITHIN)}
            if foes - self._told_of:
                self._told_of = foes
                duty.back_off(self, _QUIET_TICKS)
                await duty.voice.say(f"Look out! {monsters(duty, _WITHIN)}")
        return False

    def settle_on(self, duty: Duty, errand: Errand) -> None:
        if errand.wish in ("warn", "hush"):
            self._watching = errand.wish == "warn"
