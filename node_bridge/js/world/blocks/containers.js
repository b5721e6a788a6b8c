const { Campfire, isCampfire } = require('./campfire')
const { Container } = require('./container')
const { FURNACES, Furnace } = require('./furnace')
const { isChest } = require('./joints')
const { Sign, isSign } = require('./sign')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

const CHEST_SLOTS = 27
const HOPPER_SLOTS = 5

/** @param {World} world @param {Pos} pos @param {string} block @returns {Container | null} An empty one, if the block holds items or words. */
function containerFor(world, pos, block) {
  if (FURNACES.includes(block)) return new Furnace(world, pos, block)
  if (isCampfire(block)) return new Campfire(world, pos, block)
  if (isSign(block)) return new Sign(world, pos, block)
  if (block === 'hopper') return new Container(world, pos, block, HOPPER_SLOTS)
  const roomy = isChest(block) || block === 'barrel' || block.endsWith('shulker_box')
  return roomy ? new Container(world, pos, block, CHEST_SLOTS) : null
}

module.exports = { containerFor }
