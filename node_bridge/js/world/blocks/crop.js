/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Behaviour } from './ticks' */

/** @type {Record<string, number>} */
const RIPE_AGE = { wheat: 7, carrots: 7, potatoes: 7, beetroots: 3 }
const GROWING_LIGHT = 9

/** @param {string} name */
const isCrop = (name) => Object.hasOwn(RIPE_AGE, name)

/** Wet farmland all round is best, and rows do better than a solid patch. @param {World} world @param {Pos} pos */
function growthSpeed({ level, states }, { x, y, z }) {
  let speed = 1
  for (let dx = -1; dx <= 1; dx++) {
    for (let dz = -1; dz <= 1; dz++) {
      const soil = level.stateAt(x + dx, y - 1, z + dz)
      if (states.name(soil) !== 'farmland') continue
      speed += (states.get(soil, 'moisture') === '0' ? 1 : 3) / (dx || dz ? 4 : 1)
    }
  }
  const kind = states.kindOf[level.stateAt(x, y, z)]
  /** @param {number} dx @param {number} dz */
  const inLine = (dx, dz) => [1, -1].some((way) => states.kindOf[level.stateAt(x + dx * way, y, z + dz * way)] === kind)
  return (inLine(1, 0) && inLine(0, 1)) || inLine(1, 1) || inLine(1, -1) ? speed / 2 : speed
}

/** Whether a random tick makes it grow. The hour is not counted, so crops under the sky grow at night too. @param {World} world @param {Pos} pos */
const isSpurred = (world, pos) =>
  world.level.brightness(pos, 0) >= GROWING_LIGHT &&
  world.random.chance(1 / (Math.floor(25 / growthSpeed(world, pos)) + 1))

/** @param {World} world @param {Pos} pos @param {number} state @param {number} steps */
function ripen({ level, states }, pos, state, steps) {
  const age = Math.min(RIPE_AGE[states.name(state)], Number(states.get(state, 'age')) + steps)
  level.set(pos, states.with(state, { age: String(age) }))
}

/** @param {World} world @param {Pos} _pos @param {number} state */
const isUnripe = ({ states }, _pos, state) => Number(states.get(state, 'age')) < RIPE_AGE[states.name(state)]

/** @type {Behaviour} */
const CROP = {
  name: 'crop',
  isRestless: isUnripe,
  randomTick(world, pos, state) {
    const { states, random } = world
    if (states.name(state) === 'beetroots' && random.chance(1 / 3)) return
    if (isSpurred(world, pos)) ripen(world, pos, state, 1)
  },
  fertilise(world, pos, state) {
    if (!isUnripe(world, pos, state)) return false
    const steps = world.random.between(2, 5)
    ripen(world, pos, state, world.states.name(state) === 'beetroots' ? Math.floor(steps / 3) : steps)
    return true
  },
}

module.exports = { CROP, isCrop, isSpurred }
