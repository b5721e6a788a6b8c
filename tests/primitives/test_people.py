import pytest

from primitives.base.outcome import Blocked
from primitives.base.people import person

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


def test_of_two_names_that_differ_only_in_case_the_exact_one_is_meant():
    assert [person(name, ["sAM", "Sam"]) for name in ("Sam", "sAM")] == ["Sam", "sAM"]
