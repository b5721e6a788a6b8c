// The blocks whose loot tables have a case for Silk Touch, but for those that count their layers or faces.

const AS_THEY_ARE = new RegExp(
  `^(${[
    '\\w+_(ore|leaves|nylium|mushroom_block|amethyst_bud|coral|coral_block|coral_fan)',
    '(\\w+_stained_)?glass(_pane)?|(blue_|packed_)?ice|(soul_)?campfire|(chiseled_)?bookshelf',
    '(calibrated_)?sculk(_catalyst|_sensor|_shrieker)?|(twisting|weeping)_vines|(short|tall)_dry_grass',
    'stone|deepslate|grass_block|podzol|mycelium|clay|gravel|snow_block|glowstone|sea_lantern|melon|cobweb|bush',
    'amethyst_cluster|bee_nest|creaking_heart|ender_chest|gilded_blackstone|mushroom_stem|pale_hanging_moss|turtle_egg',
  ].join('|')})$`,
)

/** @param {string} block @returns {string | undefined} The item that Silk Touch gets in place of the usual drops. */
const silkDrop = (block) =>
  AS_THEY_ARE.test(block)
    ? block
    : /^infested_(\w+)$|^((?:twisting|weeping)_vines)_plant$/.exec(block)?.slice(1).join('')

module.exports = { silkDrop }
