// Clicks that turn a block into another: a path, a stripped log, a potted plant, a full cauldron.
const { beside, listOf } = require('../space')
const { stackOf } = require('../stack')
const { wearTool } = require('./hands')

/** @import { Aim } from '../blocks/orientation' */
/** @import { Properties } from '../data/block-states' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Player } from './player' */

const TRODDEN = /^(grass_block|(coarse_|rooted_)?dirt|podzol|mycelium)$/

/** @param {Player} player @param {Pos} pos @param {string} block @param {Properties} [properties] */
function turnInto(player, pos, block, properties) {
  player.world.level.set(pos, player.world.states.id(block, properties))
  player.record('placed', { pos: listOf(pos), block })
}

/** A shovel makes a path. @param {Player} player @param {number} slot @param {Aim} click */
function flatten(player, slot, { pos, face }) {
  const { level } = player.world
  if (face === 'down' || !TRODDEN.test(level.nameAt(pos)) || level.get(beside(pos, 'up')) !== 0) return
  turnInto(player, pos, 'dirt_path')
  wearTool(player, slot, 1)
}

/** @param {string} block */
const isStrippable = (block) => /^(?!stripped_)(.*_(log|wood|hyphae)|(crimson|warped)_stem|bamboo_block)$/.test(block)

/** An axe takes the bark off. @param {Player} player @param {number} slot @param {Aim} click */
function strip(player, slot, { pos }) {
  const { level, states } = player.world
  turnInto(player, pos, `stripped_${level.nameAt(pos)}`, { axis: states.get(level.get(pos), 'axis') })
  wearTool(player, slot, 1)
}

/** @param {string} item */
const potted = (item) => `potted_${item.replace(/azalea$/, 'azalea_bush')}`
/** @param {World} world @param {string} item */
const fitsInPot = ({ states }, item) => states.kinds.has(potted(item))

/** @param {Player} player @param {Pos} pos @param {number} slot */
function pot(player, pos, slot) {
  turnInto(player, pos, potted(player.inventory.slots[slot]?.name ?? ''))
  if (!player.creative) player.inventory.shrink(slot)
}

/** From a bucket of water or lava, whatever it held. @param {Player} player @param {Pos} pos @param {number} slot */
function fillCauldron(player, pos, slot) {
  const { slots } = player.inventory
  turnInto(player, pos, slots[slot]?.name === 'lava_bucket' ? 'lava_cauldron' : 'water_cauldron', { level: '3' })
  if (!player.creative) slots[slot] = stackOf('bucket')
}

module.exports = { fillCauldron, fitsInPot, flatten, isStrippable, pot, strip }
