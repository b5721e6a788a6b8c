// The stems of pumpkins and melons. A grown one sets a fruit beside it, and another once that has been taken.
const { SIDES, beside } = require('../space')
const { isSpurred } = require('./crop')
const { SOIL } = require('./support')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Behaviour } from './ticks' */

const GROWN = 7

/** @param {World} world @param {number} state */
const fruitOf = ({ states }, state) => (states.name(state).includes('melon') ? 'melon' : 'pumpkin')

/** It tries one side at random. @param {World} world @param {Pos} pos @param {number} state */
function grow(world, pos, state) {
  const { level, states, random } = world
  if (!isSpurred(world, pos)) return
  const age = Number(states.get(state, 'age'))
  if (age < GROWN) return void level.set(pos, states.with(state, { age: String(age + 1) }))
  const facing = SIDES[random.between(0, SIDES.length - 1)]
  const [cell, fruit] = [beside(pos, facing), fruitOf(world, state)]
  if (level.get(cell) !== 0 || !SOIL.test(level.nameAt(beside(cell, 'down')))) return
  level.set(cell, states.id(fruit))
  level.set(pos, states.id(`attached_${fruit}_stem`, { facing }))
}

/** @type {Behaviour} */
const STEM = {
  name: 'stem',
  isRestless: () => true,
  randomTick: grow,
  fertilise(world, pos, state) {
    const { level, states, random } = world
    const was = Number(states.get(state, 'age'))
    if (was === GROWN) return false
    const age = Math.min(GROWN, was + random.between(2, 5))
    level.set(pos, states.with(state, { age: String(age) }))
    if (age === GROWN) grow(world, pos, level.get(pos))
    return true
  },
}

/** @param {World} world @param {Pos} pos @param {number} state */
const isBare = (world, pos, state) =>
  world.level.nameAt(beside(pos, world.states.get(state, 'facing'))) !== fruitOf(world, state)

/** @type {Behaviour} */
const ATTACHED_STEM = {
  name: 'attached_stem',
  delay: (world, pos, state) => Number(isBare(world, pos, state)),
  tick(world, pos, state) {
    if (isBare(world, pos, state))
      world.level.set(pos, world.states.id(`${fruitOf(world, state)}_stem`, { age: String(GROWN) }))
  },
}

module.exports = { ATTACHED_STEM, STEM }
