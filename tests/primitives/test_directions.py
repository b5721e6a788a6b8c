import random

import pytest

from primitives.knowledge.directions import places_in


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("The house is at 10, 64, -5.", [("house", 10, 64, -5)]),
        ("Kit, our food chest is located at (10,64,-5)!", [("food chest", 10, 64, -5)]),
        ("home = x=10 y=64 z=-5", [("home", 10, 64, -5)]),
        ("Mine: X: -10, Z: 5", [("mine", -10, None, 5)]),
        ("You can find the wheat field near 10, -5", [("wheat field", 10, None, -5)]),
        ("There's a chest with bread in the house at 1 64 3", [("chest", 1, 64, 3)]),
        ("Go to the iron mine at [100.5, 12, \N{MINUS SIGN}40.5]", [("iron mine", 100, 12, -41)]),
        ("I built a hut at coordinates 7/70/8", [("hut", 7, 70, 8)]),
        ("At 10,64,5 there is a pen with cows.", [("pen", 10, 64, 5)]),
        ("Places: **House** - 1,64,2 - Field (3, 64, 4)", [("house", 1, 64, 2), ("field", 3, 64, 4)]),
        ("The house is at 1,64,2 and the farm at 3,64,4.", [("house", 1, 64, 2), ("farm", 3, 64, 4)]),
        ("I am at 1,64,2. Meet me at 3,64,4", []),
        ("Bring planks 10 20, and logs 3, 4 if you can", []),
        ("The moon is at 1,9000,2", []),
    ],
)  # fmt: skip
def test_a_named_place_is_found_in_plain_words(text, places):
    assert list(places_in(text)) == places


def test_any_text_gives_only_plain_names_and_possible_heights():
    rng = random.Random(1)
    bits = ["the", "house", "at", "x=", "z:", "-", "1", "64", "9" * 40, ",", ".", "(", "\x1b", "٣", "§", " ", " ", "\n"]
    found = [each for _ in range(3000) for each in places_in("".join(rng.choices(bits, k=rng.randint(1, 40))))]
    assert found
    assert all(each.name.replace(" ", "").isalnum() and -64 <= (each.y or 0) < 320 for each in found)
