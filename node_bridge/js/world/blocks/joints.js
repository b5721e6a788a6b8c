const { RIGHT_OF, SIDES, beside, opposite } = require('../space')
const { isSturdy } = require('./support')

/** @import { BlockStates } from '../data/block-states' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

/** Whole blocks that nothing attaches to. */
const ALOOF = /(pumpkin|jack_o_lantern|melon|barrier|shulker_box)$/

/** @param {string} name */
const isChest = (name) => name === 'chest' || name === 'trapped_chest'

/** @param {string} name @returns {string | null} Those of one family join each other. */
function familyOf(name) {
  if (name.endsWith('_fence')) return name === 'nether_brick_fence' ? name : 'fence'
  return name.endsWith('_pane') || name.endsWith('_wall') || name === 'iron_bars' ? 'wall' : null
}

/** @param {BlockStates} states @param {string} name @param {string} side @param {number} neighbour */
function joins(states, name, side, neighbour) {
  const other = states.name(neighbour)
  if (familyOf(other) === familyOf(name)) return true
  if (!other.endsWith('_fence_gate')) return !ALOOF.test(other) && isSturdy(states, neighbour, opposite(side))
  return /_(fence|wall)$/.test(name) && ![side, opposite(side)].includes(states.get(neighbour, 'facing'))
}

/** @param {BlockStates} states @param {number} state @returns {string | null} Where a chest has its other half. */
function partnerSide(states, state) {
  const type = states.get(state, 'type')
  if (!isChest(states.name(state)) || type === 'single') return null
  const right = RIGHT_OF[states.get(state, 'facing')]
  return type === 'left' ? right : opposite(right)
}

/** @param {BlockStates} states @param {number} chest @param {string} side @param {number} neighbour Which has just changed. */
function repairChest(states, chest, side, neighbour) {
  const alike = states.kindOf[neighbour] === states.kindOf[chest]
  if (partnerSide(states, chest) === side && !alike) return states.with(chest, { type: 'single' })
  const offered = alike && partnerSide(states, neighbour) === opposite(side)
  if (!offered || !states.matches(chest, { type: 'single', facing: states.get(neighbour, 'facing') })) return chest
  return states.with(chest, { type: states.get(neighbour, 'type') === 'left' ? 'right' : 'left' })
}

/**
 * @param {World} world @param {Pos} pos @param {number} state @param {string} [changed] The side on which a block changed.
 * @returns {number} A fence, pane, wall or chest as its neighbours shape it; any other block as it is.
 */
function joined({ level, states }, pos, state, changed) {
  const name = states.name(state)
  if (changed && isChest(name)) return repairChest(states, state, changed, level.get(beside(pos, changed)))
  if (!familyOf(name)) return state
  const arms = SIDES.map((side) => joins(states, name, side, level.get(beside(pos, side))))
  const [yes, no] = name.endsWith('_wall') ? ['low', 'none'] : ['true', 'false']
  const straight = arms[0] === arms[1] && arms[2] === arms[3] && arms.includes(true)
  const sides = Object.fromEntries(SIDES.map((side, i) => [side, arms[i] ? yes : no]))
  return states.with(state, { ...sides, up: String(!straight) })
}

module.exports = { isChest, joined, partnerSide }
