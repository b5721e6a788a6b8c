// Which monsters appear where, by vanilla's weights. Slimes and endermen are left out.

/** @import { World } from '../../world' */

const COMMON = { zombie: 100, skeleton: 100, creeper: 100, spider: 100 }
const USUAL = { ...COMMON, witch: 5 }

/** @type {[RegExp, Record<string, number>][]} */
const BY_BIOME = [
  [/^desert$/, { ...USUAL, zombie: 20, husk: 80 }],
  [/^(snowy_plains|ice_spikes)$/, { ...USUAL, skeleton: 20, stray: 80 }],
  [/swamp$/, { ...USUAL, skeleton: 70, bogged: 30 }],
  [/^river$/, { ...USUAL, drowned: 100 }],
  [/^dripstone_caves$/, { ...USUAL, drowned: 95 }],
  [/^frozen_river$/, { ...USUAL, drowned: 1 }],
  [/ocean$/, { ...USUAL, drowned: 5 }],
  [/^(mushroom_fields|deep_dark|the_void|nether_wastes)$/, {}],
]

/** @param {World} world @param {number} x @param {number} y @param {number} z @returns {[string, number][]} */
function monstersAt({ level, settings }, x, y, z) {
  if (settings.terrain === 'plains') return Object.entries(COMMON)
  const biome = level.biomeAt(x, y, z)
  return Object.entries(BY_BIOME.find(([pattern]) => pattern.test(biome))?.[1] ?? USUAL)
}

module.exports = { monstersAt }
