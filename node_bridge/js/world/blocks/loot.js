const { rollDrops } = require('../data/tables')
const { popItem } = require('../entities/item')

/** @import { BlockFacts, ItemFacts } from '../data/tables' */
/** @import { Pos } from '../space' */
/** @import { Stack } from '../stack' */
/** @import { World } from '../world' */

/** @param {BlockFacts} block @param {ItemFacts} item @returns {boolean} Whether digging with the item gives drops. */
function harvests({ needs }, { tool }) {
  return !needs || (tool !== undefined && needs.kinds.includes(tool.kind) && tool.tier >= needs.tier)
}

/** @param {World} world @param {Pos} pos @param {number} state @param {Stack | null} tool */
function dropLoot(world, pos, state, tool) {
  const { states, tables, random } = world
  const block = tables.blocks[states.name(state)]
  const sheared = tables.item(tool).tool?.kind === 'shears' ? block.shears : undefined
  const pools = sheared ?? block.states?.find((entry) => states.matches(state, entry.state))?.drops ?? block.drops
  for (const stack of rollDrops(pools, random)) popItem(world, pos, stack)
}

module.exports = { dropLoot, harvests }
