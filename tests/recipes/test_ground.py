import pytest

from recipes import VERSIONS, ground, load_book


@pytest.mark.parametrize("version", VERSIONS)
def test_ground_is_what_land_is_made_of(version):
    found = ground(load_book(version))
    land = "grass_block podzol mycelium moss_block mud red_sand gravel terracotta snow_block packed_ice netherrack"
    other = "ice magma_block infested_stone obsidian bedrock oak_log snow cobblestone bricks blue_terracotta farmland"
    assert found >= {*land.split(), "deepslate_iron_ore"}
    assert not found & set(other.split())
