const { FACES, beside, opposite } = require('../space')
const { harden } = require('./concrete')
const { quench } = require('./fluid')
const { joined } = require('./joints')
const { lightPortal, portalHolds } = require('./portal')
const { isSupported, otherHalfSide } = require('./support')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

/** Lets a changed block, and the six round it, react: join up, pop off, set, or ask for a tick. @param {World} world @param {Pos} changed */
function updateNeighbours(world, changed) {
  const { level, states } = world
  if (level.nameAt(changed) === 'fire') lightPortal(world, changed)
  level.setAlone(changed, joined(world, changed, level.get(changed)))
  level.ticks.wake(changed, level.get(changed))
  quench(world, changed, level.get(changed))
  harden(world, changed, level.get(changed))
  for (const face of FACES) {
    const pos = beside(changed, face)
    const state = level.get(pos)
    if (state === 0) continue
    level.ticks.wake(pos, state)
    if (states.isCube(state)) {
      if (face === 'down') level.setAlone(pos, joined(world, pos, state))
      harden(world, pos, state)
      continue
    }
    // A half notices only changes on its partner's side, which lets commands set the halves one by one.
    const there = level.get(changed)
    const parted =
      otherHalfSide(states, state) === opposite(face) &&
      (states.kindOf[there] !== states.kindOf[state] || otherHalfSide(states, there) !== face)
    const unframed = states.name(state) === 'nether_portal' && !portalHolds(world, pos, changed)
    const shaped = joined(world, pos, state, opposite(face))
    if (parted || unframed || !isSupported(world, pos, shaped)) {
      level.destroy(pos.x, pos.y, pos.z)
    } else {
      // A new shape is a change too: it reaches the wall below, or the fence beside a stair.
      level.set(pos, shaped)
      quench(world, pos, state)
    }
  }
}

module.exports = { updateNeighbours }
