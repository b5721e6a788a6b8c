const { beside } = require('../space')

/** @import { Behaviour } from './ticks' */

const LAST_AGE = 3
const EVERLASTING = ['netherrack', 'magma_block']

/** Fire burns as vanilla's does with nothing flammable near: it ages, and goes out. @type {Behaviour} */
const FIRE = {
  name: 'fire',
  delay: ({ random }) => random.between(30, 39),
  tick({ level, states, random, weather }, pos, state) {
    if (EVERLASTING.includes(level.nameAt(beside(pos, 'down')))) return
    const age = Number(states.get(state, 'age'))
    const doused = weather.raining && level.seesSky(pos.x, pos.y, pos.z) && random.chance(0.2 + age * 0.03)
    if (doused || age > LAST_AGE) level.set(pos, 0)
    else if (random.chance(1 / 3)) level.set(pos, states.with(state, { age: String(age + 1) }))
    else level.ticks.wake(pos, state)
  },
}

module.exports = { FIRE }
