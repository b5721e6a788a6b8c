const { beside } = require('../space')

/** @import { Behaviour } from './ticks' */

const TALLEST = 3
const LAST_AGE = 15

/** The top of a stalk counts sixteen random ticks, and then grows by a block. @type {Behaviour} */
const CANE = {
  name: 'cane',
  isRestless: ({ level }, pos) =>
    level.get(beside(pos, 'up')) === 0 &&
    [1, TALLEST - 1].some((down) => level.nameAt({ ...pos, y: pos.y - down }) !== 'sugar_cane'),
  randomTick({ level, states }, pos, state) {
    const age = Number(states.get(state, 'age'))
    level.set(pos, states.with(state, { age: String(age === LAST_AGE ? 0 : age + 1) }))
    if (age === LAST_AGE) level.set(beside(pos, 'up'), states.id('sugar_cane'))
  },
}

module.exports = { CANE }
