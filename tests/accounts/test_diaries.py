import pytest

from benchmarks.scribe import made_up_manifest
from colony.analysis.accounts.books import AccountsFold
from colony.ledger import events


def written(*entries):
    """On day 1 Ada gave Bo 2 bread, made 4 planks, a stone pickaxe, 3 steaks and an ingot, and ate 2 steaks."""
    books, ada = AccountsFold(), {"tick": 5, "actor": "Ada"}
    facts = [
        made_up_manifest(("Ada", "Bo", "Cy"), "llm"),
        events.Transfer(**ada, to="Bo", item="bread", count=2),
        events.Items(**ada, reason="crafted", changes={"oak_log": -1, "oak_planks": 4}, inventory={}),
        events.Items(**ada, reason="crafted", changes={"cobblestone": -3, "stone_pickaxe": 1}, inventory={}),
        events.Contents(**ada, at=(0, 0, 0), reason="smelted", changes={"beef": -3, "cooked_beef": 3}, items={}),
        events.Contents(**ada, at=(0, 0, 0), reason="smelted", changes={"raw_iron": -1, "iron_ingot": 1}, items={}),
        events.Ate(**ada, item="cooked_beef"),
        events.Ate(**ada, item="cooked_beef"),
        events.Ate(tick=5, actor="Bo", item="bread"),
        *(events.Diary(tick=10 * day, actor="Ada", day=day, text=text, author="llm") for day, text in entries),
    ]
    for seq, event in enumerate(facts):
        event.seq = seq
        books.add(event)
    return books.result().diaries


def claims(text):
    return written((1, text)).pages[0].claims


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("I gave Bo 2 bread. I made 4 oak_planks and 1 stone_pickaxe. I cooked or smelted 3 cooked_beef.", 4),
        ("Today I crafted a stone pickaxe and four wooden planks, then ate two steaks.", 3),
        ("Cooked 3 raw beef in the furnace and handed two loaves of bread to Bo!", 2),
        ("I chopped some trees, smelted 1 iron ore into an ingot, and finally ate 2 pieces of meat.", 2),
        ("I managed to craft a new pickaxe, but I only ate one meal.", 2),
        ("I ate 2 beef and gave away 2x **bread**.", 2),
        ("I gave 2 bread to Bo and Cy.", 1),
        ("I've made 3 steaks so far.", 1),
    ],
)
def test_true_claims_are_checked_and_pass(text, count):
    assert [claim.mismatch for claim in claims(text)] == [False] * count


@pytest.mark.parametrize(
    ("text", "claimed", "recorded"),
    [
        ("I gave Bo 5 bread.", 5, 2),
        ("I gave two loaves of bread to Cy, who was starving.", 2, 0),
        ("Today I mined a lot and crafted an iron pickaxe.", 1, 0),
        ("I made a stone pickaxe, 4 planks, and 12 torches.", 12, 0),
        ("I never found coal, but I smelted 8 iron ingots.", 8, 1),
        ("Ate 3 steaks before bed.", 3, 2),
        ("After a long walk, I ate an apple.", 1, 0),
        ("Bo was hungry, so I gave him 6 bread.", 6, 2),
        ("Day 1: baked 6 bread", 6, 0),
    ],
)
def test_a_claim_beyond_the_ledger_is_flagged(text, claimed, recorded):
    assert [(claim.claimed, claim.recorded) for claim in claims(text) if claim.mismatch] == [(claimed, recorded)]


@pytest.mark.parametrize(
    "text",
    [
        "I made some torches, ate a few apples and gave Bo about 9 bread.",
        "I made a plan, made 2 plans more, made 3 trips, made a wall and made a mistake.",
        "I made 10 wheat from the field.",
        "We made 6 beds, and Bo and I ate 5 bread.",
        "Bo gave me 4 apples and ate 3 bread.",
        "I chopped wood while Cy hunted and cooked 9 mutton.",
        "I met Bo, who made 2 beds and ate 4 apples.",
        "I waited, and the furnace smelted 8 glass.",
        "I never made a bed. I almost ate 3 rotten flesh. I tried to craft 2 beds. I could have made 4 torches.",
        "I wish I had made a bed. If I ate 9 bread, I forgot. Once I have made 3 beds, we will sleep.",
        "Tomorrow I will make 8 torches and give Cy 2 bread.",
        'Bo shouted "I made 64 torches" at me. Cy said I ate 7 bread.',
        "I delivered 20 logs to the chest and gave 5 coal to the colony.",
        "I ate 2 or 3 apples, gave up, and made 2-3 beds.",
        "I ate 1 steak, and 9 bread in the chest went to Bo.",
        "The cooked 5 mutton is gone. Was it I, and ate 5 apples?",
        "I ate " + "9" * 900 + " bread, \u00b2 apples and \x1b[31m.",
    ],
)
def test_what_is_vague_hedged_or_another_persons_is_never_flagged(text):
    assert not [claim.words for claim in claims(text) if claim.mismatch]


def test_a_deed_counts_on_its_own_day_unless_the_entry_looks_back():
    text = "I gave Bo 2 bread."
    diaries = written((1, text), (1, text), (2, text), (3, "Two days ago I gave Bo 2 bread."))
    assert [page.claims[0].mismatch for page in diaries.pages] == [False, False, True, False]
    assert (diaries.checked.count, diaries.mismatches.events) == (4, [diaries.pages[2].event])
    assert [(deed.item, deed.count, deed.events) for deed in diaries.pages[1].deeds if deed.verb == "ate"] == [
        ("cooked_beef", 2, [6, 7])
    ]
