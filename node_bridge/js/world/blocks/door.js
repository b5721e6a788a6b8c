const { beside } = require('../space')
const { otherHalfSide } = require('./support')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

/** @param {string} name */
const opensByHand = (name) => /_(door|trapdoor|fence_gate)$/.test(name) && !name.startsWith('iron_')

/** Opens or shuts a door, with both its halves, a trapdoor or a gate. @param {World} world @param {Pos} pos */
function toggleDoor({ level, states }, pos) {
  const state = level.get(pos)
  const open = String(states.get(state, 'open') === 'false')
  const side = otherHalfSide(states, state)
  for (const cell of side ? [pos, beside(pos, side)] : [pos]) {
    const half = level.get(cell)
    if (states.kindOf[half] === states.kindOf[state]) level.setAlone(cell, states.with(half, { open }))
  }
}

module.exports = { opensByHand, toggleDoor }
