const { FACES, beside } = require('../space')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Behaviour } from './ticks' */

/** Leaves this many steps from a log wither. */
const ADRIFT = 7
const LOGS = /(_log|_wood|_hyphae|(crimson|warped)_stem)$/

/** @param {World} world @param {Pos} pos @returns {string} */
function distanceToLog({ level, states }, pos) {
  let least = ADRIFT
  for (const face of FACES) {
    const state = level.get(beside(pos, face))
    const name = states.name(state)
    if (name.endsWith('_leaves')) least = Math.min(least, Number(states.get(state, 'distance')) + 1)
    else if (state !== 0 && LOGS.test(name)) return '1'
  }
  return String(least)
}

/** @type {Behaviour} */
const LEAVES = {
  name: 'leaves',
  delay: () => 1,
  tick: (world, pos, state) => world.level.set(pos, world.states.with(state, { distance: distanceToLog(world, pos) })),
  isRestless: ({ states }, _pos, state) => states.matches(state, { distance: String(ADRIFT), persistent: 'false' }),
  randomTick: ({ level }, { x, y, z }) => level.destroy(x, y, z),
}

module.exports = { LEAVES }
