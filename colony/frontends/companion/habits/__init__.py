"""What a companion does unasked, the most urgent first."""

from colony.frontends.companion.duty import Habit
from colony.frontends.companion.habits.bedtime import Bedtime
from colony.frontends.companion.habits.defend import Defend
from colony.frontends.companion.habits.eat import Eat
from colony.frontends.companion.habits.follow import Follow
from colony.frontends.companion.habits.hand_back import HandBack
from colony.frontends.companion.habits.lookout import Lookout
from colony.frontends.companion.habits.make_way import MakeWay


def before_orders() -> list[Habit]:
    """Asked before each step of an order, and when there is none."""
    return [
        Lookout(),
        Defend(),
        Eat(),
        Bedtime(),
    ]


def when_idle() -> list[Habit]:
    """Asked only when no order is waiting."""
    return [
        MakeWay(),
        HandBack(),
        Follow(),
    ]
