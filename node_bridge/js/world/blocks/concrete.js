const { WATER } = require('../data/traits')
const { SIDES, beside, opposite } = require('../space')
const { isSturdy } = require('./support')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

/** Concrete powder with water above or beside it sets at once. @param {World} world @param {Pos} pos @param {number} state */
function harden({ level, states }, pos, state) {
  const name = states.name(state)
  if (!name.endsWith('_concrete_powder')) return
  const wet = ['up', ...SIDES].some((face) => {
    const next = level.get(beside(pos, face))
    return states.traits.fluid[next] === WATER && !isSturdy(states, next, opposite(face))
  })
  if (wet) level.set(pos, states.id(name.replace('_powder', '')))
}

module.exports = { harden }
