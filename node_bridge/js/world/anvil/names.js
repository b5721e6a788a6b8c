// From the names in a save, which may be of another version or of mods, to those of the world's version.
const minecraftData = require('minecraft-data')

/** @import { Properties } from '../data/block-states' */
/** @import { Version } from '../data/version' */

const NEWEST = '26.1'
/** Since 1.18, in 1.20.3, 1.20.5 and 1.21.9. Either name is read as the one that the version has. */
const RENAMED = [
  ['grass', 'short_grass'],
  ['scute', 'turtle_scute'],
  ['chain', 'iron_chain'],
]
/** By the last words of a name, a block that is as good to walk on, to climb or to open. */
const ALIKE = Object.entries({
  stairs: 'stone_stairs',
  slab: 'stone_slab',
  wall: 'cobblestone_wall',
  fence: 'oak_fence',
  fence_gate: 'oak_fence_gate',
  door: 'oak_door',
  trapdoor: 'oak_trapdoor',
  ladder: 'ladder',
  chest: 'chest',
  barrel: 'barrel',
  log: 'oak_log',
  wood: 'oak_wood',
  planks: 'oak_planks',
  leaves: 'oak_leaves',
  carpet: 'white_carpet',
  glass: 'glass',
  pane: 'glass_pane',
  bars: 'iron_bars',
  chain: 'chain',
  lantern: 'lantern',
  wall_torch: 'wall_torch',
  torch: 'torch',
  lightning_rod: 'lightning_rod',
  shelf: 'bookshelf',
})
/** For blocks of which no version tells the shape. */
const BODILESS = /(^|[_:])(air|grass|flowers?|bush|fern|sapling|vines?|roots|plant|crop|sign|button|rail)$/

/** @param {unknown} id */
const plainName = (id) => String(id).replace(/^minecraft:/, '')

/** @param {string} name @param {object} known By name. @returns {string | undefined} */
const nameAmong = (name, known) =>
  [name, ...(RENAMED.find((names) => names.includes(name)) ?? [])].find((each) => Object.hasOwn(known, each))

/** @param {Version} version @param {string} name */
function standInFor(version, name) {
  const alike = ALIKE.find(([ending]) => name.endsWith(`_${ending}`) || name.endsWith(`:${ending}`))
  if (name.startsWith('potted_')) return 'flower_pot'
  if (alike) return /** @type {string} */ (nameAmong(alike[1], version.data.blocksByName))
  const later = name.includes(':') ? undefined : minecraftData(NEWEST).blocksByName[name]
  return (later ? later.boundingBox === 'empty' : BODILESS.test(name)) ? 'air' : 'stone'
}

/**
 * @param {Version} version @param {{ Name: string, Properties?: Properties }} entry Of a section's palette.
 * @returns {{ state: number, unknown?: string }} With the name that the version lacks, if the state only stands in.
 */
function blockFor(version, { Name, Properties }) {
  const name = plainName(Name)
  const known = nameAmong(name, version.data.blocksByName)
  if (known) return { state: version.states.id(known, Properties) }
  const standIn = standInFor(version, name)
  return {
    state: version.states.id(standIn === 'air' && Properties?.waterlogged === 'true' ? 'water' : standIn, Properties),
    unknown: name,
  }
}

module.exports = { blockFor, nameAmong, plainName }
