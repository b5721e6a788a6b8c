const { till } = require('../blocks/farmland')
const { isSupported } = require('../blocks/support')
const { beside, listOf } = require('../space')
const { wearTool } = require('./hands')

/** @import { Pos } from '../space' */
/** @import { Player } from './player' */

const FLINT_AND_STEEL_USES = 64

/** A right click on a block with a hoe, bone meal, or flint and steel. @param {Player} player @param {number} slot @param {Pos} pos @param {string} face */
function tend(player, slot, pos, face) {
  const { world, inventory } = player
  const { level, states } = world
  const stack = inventory.slots[slot]
  const state = level.get(pos)
  if (world.tables.item(stack).tool?.kind === 'hoe') {
    if (!till(world, pos, face)) return player.refuse('till', 'not_tillable')
    player.record('tilled', { pos: listOf(pos), block: level.nameAt(pos) })
    wearTool(player, slot, 1)
  } else if (stack?.name === 'bone_meal') {
    if (!level.ticks.behaviourOf(state)?.fertilise?.(world, pos, state)) return player.refuse('fertilise', 'no_growth')
    player.record('fertilised', { pos: listOf(pos), block: states.name(state) })
    if (!player.creative) inventory.shrink(slot)
  } else if (stack?.name === 'flint_and_steel') {
    const [cell, fire] = [beside(pos, face), states.id('fire')]
    if (level.get(cell) !== 0 || !isSupported(world, cell, fire)) return player.refuse('place', 'no_support')
    level.set(cell, fire)
    player.record('placed', { pos: listOf(cell), block: 'fire' })
    wearTool(player, slot, 1, FLINT_AND_STEEL_USES)
  }
}

module.exports = { tend }
