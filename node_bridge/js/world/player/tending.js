const { till } = require('../blocks/farmland')
const { isSupported } = require('../blocks/support')
const { beside, listOf } = require('../space')
const { wearTool } = require('./hands')

/** @import { Aim } from '../blocks/orientation' */
/** @import { Player } from './player' */

const FLINT_AND_STEEL_USES = 64

/** @param {Player} player @param {number} slot @param {Aim} click */
function hoe(player, slot, { pos, face }) {
  const { world } = player
  if (!till(world, pos, face)) return player.refuse('till', 'not_tillable')
  player.record('tilled', { pos: listOf(pos), block: world.level.nameAt(pos) })
  wearTool(player, slot, 1)
}

/** Bone meal. @param {Player} player @param {number} slot @param {Aim} click */
function fertilise(player, slot, { pos }) {
  const { world } = player
  const { level, states } = world
  const state = level.get(pos)
  if (!level.ticks.behaviourOf(state)?.fertilise?.(world, pos, state)) return player.refuse('fertilise', 'no_growth')
  player.record('fertilised', { pos: listOf(pos), block: states.name(state) })
  if (!player.creative) player.inventory.shrink(slot)
}

/** Flint and steel. @param {Player} player @param {number} slot @param {Aim} click */
function ignite(player, slot, { pos, face }) {
  const { world } = player
  const [cell, fire] = [beside(pos, face), world.states.id('fire')]
  if (world.level.get(cell) !== 0 || !isSupported(world, cell, fire)) return player.refuse('place', 'no_support')
  world.level.set(cell, fire)
  player.record('placed', { pos: listOf(cell), block: 'fire' })
  wearTool(player, slot, 1, FLINT_AND_STEEL_USES)
}

module.exports = { fertilise, hoe, ignite }
