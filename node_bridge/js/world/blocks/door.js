const { beside, facingOf, opposite } = require('../space')
const { otherHalfSide } = require('./support')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

/** @param {string} name */
const opensByHand = (name) => /_(door|trapdoor|fence_gate)$/.test(name) && !name.startsWith('iron_')

/** Opens or shuts a door, with both its halves, a trapdoor or a gate. @param {World} world @param {Pos} pos @param {number} yaw The player's. */
function toggleDoor({ level, states }, pos, yaw) {
  const state = level.get(pos)
  const open = String(states.get(state, 'open') === 'false')
  // A gate swings away from whoever opens it.
  const turns =
    open === 'true' && states.name(state).endsWith('_gate') && states.get(state, 'facing') === opposite(facingOf(yaw))
  if (turns) return level.setAlone(pos, states.with(state, { open, facing: facingOf(yaw) }))
  const side = otherHalfSide(states, state)
  for (const cell of side ? [pos, beside(pos, side)] : [pos]) {
    const half = level.get(cell)
    if (states.kindOf[half] === states.kindOf[state]) level.setAlone(cell, states.with(half, { open }))
  }
}

module.exports = { opensByHand, toggleDoor }
