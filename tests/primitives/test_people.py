import pytest

from primitives.outcome import Blocked
from primitives.people import person

NAMES = ["Eva_Novak", "Tomas", "Bo", "Bob", "Jan_Berg", "Jan_Dahl", "MaryAnn"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        *[(text, "Eva_Novak") for text in ("eva", "Eva Novak", "EVA NOVÁK", "novak", "evanovak", "@Eva", "Eva Novac")],
        *[(text, "Tomas") for text in ("Tomáš", "tomas", "Thomas", "Tomáš Dvořák")],
        ("bo", "Bo"),
        ("Bob", "Bob"),
        ("jan dahl", "Jan_Dahl"),
        ("mary ann", "MaryAnn"),
    ],
)
def test_a_name_means_one_person(text, name):
    assert person(text, NAMES) == name


@pytest.mark.parametrize(
    ("text", "words"),
    [("jan", "could be Jan_Berg or Jan_Dahl"), ("Eva Berg", "Nobody"), ("Boo", "Nobody"), ("!!", "Nobody")],
)
def test_a_doubtful_name_is_refused(text, words):
    with pytest.raises(Blocked, match=words):
        person(text, NAMES)
