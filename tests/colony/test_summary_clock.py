from colony.analysis.summary import Tally
from colony.ledger import events


def test_game_time_is_counted_from_the_true_age_if_the_first_was_made_up():
    tally = Tally()
    tally.add(events.Joined(actor="Ada", tick=10_045, time=10_045, position=(0, 64, 0), inventory={}))
    for tick in (600, 1_600):
        tally.add(events.Whereabouts(actor="Ada", tick=tick, time=tick + 9_480, position=(0, 64, 0)))
    assert tally.game_seconds == 50
