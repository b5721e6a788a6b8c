const { till } = require('../blocks/farmland')
const { isSupported } = require('../blocks/support')
const { beside, listOf } = require('../space')
const { wearTool } = require('./hands')

/** @import { Aim } from '../blocks/orientation' */
/** @import { Player } from './player' */

const FLINT_AND_STEEL_USES = 64
const LIT_BY_HAND = /(campfire|candle|candle_cake)$/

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
  const { level, states } = player.world
  const [clicked, cell, fire] = [level.get(pos), beside(pos, face), states.id('fire')]
  const dry = states.get(clicked, 'waterlogged') !== 'true'
  if (LIT_BY_HAND.test(states.name(clicked)) && states.get(clicked, 'lit') === 'false' && dry) {
    level.set(pos, states.with(clicked, { lit: 'true' }))
  } else if (level.get(cell) === 0 && isSupported(player.world, cell, fire)) {
    level.set(cell, fire)
    player.record('placed', { pos: listOf(cell), block: 'fire' })
  } else {
    return player.refuse('place', 'no_support')
  }
  wearTool(player, slot, 1, FLINT_AND_STEEL_USES)
}

module.exports = { fertilise, hoe, ignite }
