const { FULL, LAVA, WATER, coveredFaces } = require('../data/traits')
const { FACES, MIN_Y, SIDES, STEPS, beside, opposite } = require('../space')
const { dropLoot } = require('./loot')

/** @import { BlockStates } from '../data/block-states' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Behaviour } from './ticks' */

/** `fade` is the amount lost with each block; `sight` is how far the flow looks for a way down. */
const FLUIDS = {
  [WATER]: { name: 'water', ticks: 5, fade: 1, sight: 4 },
  [LAVA]: { name: 'lava', ticks: 30, fade: 2, sight: 2 },
}
const HOT_LAVA = { name: 'lava', ticks: 10, fade: 1, sight: 4 }
const FALLING = '8'
const NO_WAY_DOWN = 1000
/** These stop a flow although a body walks through them. */
const DAMS = /(_fence_gate|_pressure_plate|_banner|^sugar_cane|^cobweb|_portal)$/

/** @param {World} world @param {number} fluid */
const factsOf = ({ dimension }, fluid) => (fluid === WATER ? FLUIDS[WATER] : dimension.hot ? HOT_LAVA : FLUIDS[LAVA])

/** Whether a fluid takes the block's place. @param {BlockStates} states @param {number} state */
function washesAway(states, state) {
  if (state === 0) return true
  const name = states.name(state)
  if (states.get(state, 'waterlogged') || DAMS.test(name)) return false
  return states.shapes[state].length === 0 || name.endsWith('_carpet')
}

/** @param {World} world @param {Pos} pos @param {string} face Whether the block lets its fluid out that way. */
function leaks({ level, states }, pos, face) {
  return (coveredFaces(states.shapes[level.get(pos)]) & (1 << FACES.indexOf(face))) === 0
}

/** @param {World} world @param {Pos} pos @param {number} fluid @returns {string[]} The sides that have a source of it. */
function sourcesBeside({ level, states: { traits } }, pos, fluid) {
  return SIDES.filter((side) => {
    const state = level.get(beside(pos, side))
    return traits.fluid[state] === fluid && traits.source[state]
  })
}

/** @param {World} world @param {Pos} pos @param {number} fluid @returns {number} The state that its neighbours give a cell. */
function fedState(world, pos, fluid) {
  const { level, states } = world
  const { traits } = states
  const { name, fade } = factsOf(world, fluid)
  let [most, sources] = [0, 0]
  for (const side of SIDES) {
    const cell = beside(pos, side)
    const state = level.get(cell)
    if (traits.fluid[state] !== fluid || !leaks(world, cell, opposite(side))) continue
    most = Math.max(most, traits.amount[state])
    sources += traits.source[state]
  }
  if (fluid === WATER && sources >= 2) {
    const below = level.get(beside(pos, 'down'))
    if (states.shapes[below].length > 0 || below === states.id(name)) return states.id(name)
  }
  const above = beside(pos, 'up')
  if (traits.fluid[level.get(above)] === fluid && leaks(world, above, 'down'))
    return states.id(name, { level: FALLING })
  return most > fade ? states.id(name, { level: String(FULL - most + fade) }) : 0
}

/** @param {World} world @param {Pos} pos @param {number} fluid */
function isPassable({ level, states }, pos, fluid) {
  const state = level.get(pos)
  return washesAway(states, state) && !(states.traits.source[state] && states.traits.fluid[state] === fluid)
}

/** @param {World} world @param {Pos} pos */
const isOverHole = ({ level, states }, pos) => pos.y > MIN_Y && washesAway(states, level.get(beside(pos, 'down')))

/** @param {World} world @param {Pos} origin @param {string} side @param {number} fluid @returns {number} Blocks past the first. */
function distanceToHole(world, origin, side, fluid) {
  let ring = [beside(origin, side)]
  const reached = new Set([origin, ring[0]].map(({ x, z }) => `${x} ${z}`))
  for (let steps = 0; steps <= factsOf(world, fluid).sight; steps++) {
    if (ring.some((cell) => isOverHole(world, cell))) return steps
    ring = ring
      .flatMap((cell) => SIDES.map((next) => beside(cell, next)))
      .filter((cell) => !reached.has(`${cell.x} ${cell.z}`) && reached.add(`${cell.x} ${cell.z}`))
      .filter((cell) => isPassable(world, cell, fluid))
  }
  return NO_WAY_DOWN
}

/** Fills a dry cell from its neighbours. @param {World} world @param {Pos} pos @param {number} fluid */
function flood(world, pos, fluid) {
  const before = world.level.get(pos)
  const state = fedState(world, pos, fluid)
  if (world.states.traits.fluid[before] || state === 0) return
  if (fluid === WATER && before !== 0) dropLoot(world, pos, before, null)
  world.level.set(pos, state)
}

/** Only the ways that lead soonest to a drop are taken. @param {World} world @param {Pos} pos @param {number} fluid */
function spreadSideways(world, pos, fluid) {
  const open = SIDES.filter((side) => isPassable(world, beside(pos, side), fluid) && leaks(world, pos, side))
  if (open.every((side) => world.states.traits.fluid[world.level.get(beside(pos, side))])) return
  const distances = open.map((side) => distanceToHole(world, pos, side, fluid))
  const least = Math.min(...distances)
  for (const [i, side] of open.entries()) if (distances[i] === least) flood(world, beside(pos, side), fluid)
}

/** @type {Behaviour} */
const FLUID = {
  name: 'fluid',
  delay: (world, _pos, state) => factsOf(world, world.states.traits.fluid[state]).ticks,
  tick(world, pos, state) {
    const { level, states } = world
    const { traits } = states
    const fluid = traits.fluid[state]
    const now = traits.source[state] ? state : fedState(world, pos, fluid)
    level.set(pos, now)
    if (traits.fluid[level.get(pos)] !== fluid) return

    const below = beside(pos, 'down')
    const under = traits.fluid[level.get(below)]
    const overHole = isOverHole(world, pos) && leaks(world, pos, 'down')
    if (overHole && (!under || (fluid === LAVA && under === WATER))) {
      if (under) level.set(below, states.id('stone'))
      else flood(world, below, fluid)
      if (sourcesBeside(world, pos, fluid).length >= 3) spreadSideways(world, pos, fluid)
    } else if (traits.amount[now] > factsOf(world, fluid).fade && (traits.source[now] || !overHole)) {
      spreadSideways(world, pos, fluid)
    }
  },
}

/** Lava with water above or beside it sets at once. @param {World} world @param {Pos} pos @param {number} state */
function quench({ level, states }, pos, state) {
  const { fluid, source } = states.traits
  if (fluid[state] !== LAVA || !['up', ...SIDES].some((face) => fluid[level.get(beside(pos, face))] === WATER)) return
  level.set(pos, states.id(source[state] ? 'obsidian' : 'cobblestone'))
}

/** @param {World} world @param {Pos} pos @returns {{ x: number, z: number }} The way that a current runs; of length 1, or 0. */
function currentAt({ level, states }, pos) {
  const { fluid, amount } = states.traits
  const state = level.get(pos)
  let [x, z] = [0, 0]
  for (const side of fluid[state] ? SIDES : []) {
    const cell = beside(pos, side)
    const [there, under] = [level.get(cell), level.get(beside(cell, 'down'))]
    let drop = 0
    if (fluid[there] === fluid[state]) drop = amount[state] - amount[there]
    else if (states.shapes[there].length === 0 && fluid[under] === fluid[state])
      drop = amount[state] - amount[under] + FULL
    x += STEPS[side][0] * drop
    z += STEPS[side][2] * drop
  }
  const length = Math.hypot(x, z) || 1
  return { x: x / length, z: z / length }
}

module.exports = { FLUID, currentAt, quench, washesAway }
