// Taking honey. There are no bees, so a hive never fills again, and nothing stings.
const { popItem } = require('../entities/item')
const { stackOf } = require('../stack')
const { exchange, wearTool } = require('./hands')

/** @import { Pos } from '../space' */
/** @import { Player } from './player' */

const COMBS = 3

/** @param {string} block @param {string} item @param {Player} player @param {Pos} pos */
const yieldsHoney = (block, item, { world: { level, states } }, pos) =>
  (block === 'beehive' || block === 'bee_nest') &&
  (item === 'shears' || item === 'glass_bottle') &&
  states.get(level.get(pos), 'honey_level') === '5'

/** @param {Player} player @param {Pos} pos @param {number} slot */
function takeHoney(player, pos, slot) {
  const { world } = player
  if (player.inventory.slots[slot]?.name === 'shears') {
    popItem(world, pos, stackOf('honeycomb', COMBS))
    wearTool(player, slot, 1)
  } else {
    exchange(player, slot, 'honey_bottle')
  }
  world.level.set(pos, world.states.with(world.level.get(pos), { honey_level: '0' }))
}

module.exports = { takeHoney, yieldsHoney }
