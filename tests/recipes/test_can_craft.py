from hypothesis import given, settings
from hypothesis import strategies as st

from recipes import can_craft, load_book, plan

BOOK = load_book()
GOODS = "oak_log birch_log oak_planks birch_planks stick bamboo cobblestone cobbled_deepslate coal raw_iron iron_ingot"
GOODS += " iron_nugget iron_block wheat hay_block white_wool string dirt chest"
GOALS = "wooden_pickaxe wooden_sword stone_axe iron_pickaxe crafting_table furnace chest torch bread shears white_bed"


@settings(max_examples=150)
@given(st.dictionaries(st.sampled_from(GOODS.split()), st.integers(0, 10), max_size=7))
def test_the_quick_answer_is_the_plans(have):
    for item in GOALS.split():
        assert can_craft(BOOK, item, have) == plan(BOOK, item, 1, have).craftable, item
