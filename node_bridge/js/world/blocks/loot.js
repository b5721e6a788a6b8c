const { rollDrops } = require('../data/tables')
const { spawnExperience } = require('../entities/experience')
const { popItem } = require('../entities/item')
const { enchantmentLevel, stackOf } = require('../stack')
const { silkDrop } = require('./silk-touch')

/** @import { BlockFacts, ItemFacts } from '../data/tables' */
/** @import { Pos } from '../space' */
/** @import { Stack } from '../stack' */
/** @import { World } from '../world' */

/** The least and most points. @type {Record<string, [number, number]>} */
const ORE_EXPERIENCE = {
  coal_ore: [0, 2],
  diamond_ore: [3, 7],
  emerald_ore: [3, 7],
  lapis_ore: [2, 5],
  redstone_ore: [1, 5],
  nether_quartz_ore: [2, 5],
  nether_gold_ore: [0, 1],
}

/** @param {BlockFacts} block @param {ItemFacts} item @returns {boolean} Whether digging with the item gives drops. */
function harvests({ needs }, { tool }) {
  return !needs || (tool !== undefined && needs.kinds.includes(tool.kind) && tool.tier >= needs.tier)
}

/** @param {World} world @param {Pos} pos @param {number} state @param {Stack | null} tool */
function dropLoot(world, pos, state, tool) {
  const { states, tables, random } = world
  if (!world.rules.doTileDrops) return
  const block = tables.blocks[states.name(state)]
  const whole = enchantmentLevel(tool, 'silk_touch') > 0 && silkDrop(states.name(state))
  if (whole) return popItem(world, pos, stackOf(whole))
  const sheared = tables.item(tool).tool?.kind === 'shears' ? block.shears : undefined
  const pools = sheared ?? block.states?.find((entry) => states.matches(state, entry.state))?.drops ?? block.drops
  for (const stack of rollDrops(pools, random)) popItem(world, pos, stack)
}

/** For a block that a player has mined. @param {World} world @param {Pos} pos @param {string} block */
function dropExperience(world, { x, y, z }, block) {
  const range = ORE_EXPERIENCE[block.replace('deepslate_', '')]
  if (range && world.rules.doTileDrops)
    spawnExperience(world, { x: x + 0.5, y: y + 0.5, z: z + 0.5 }, world.random.between(...range))
}

module.exports = { dropExperience, dropLoot, harvests }
