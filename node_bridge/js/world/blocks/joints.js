// Blocks that their neighbours shape.
const { RIGHT_OF, SIDES, STEPS, beside, opposite } = require('../space')
const { POST, covers, isSturdy } = require('./support')

/** @import { BlockStates, Properties } from '../data/block-states' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

/** Whole blocks that nothing attaches to. */
const ALOOF = /(pumpkin|jack_o_lantern|melon|barrier|shulker_box)$/
/** On a wall, these raise its post though they have no collision box. */
const ON_A_POST = /^((soul_|redstone_|copper_)?torch|tripwire|.*(?<!hanging)_sign|.*_(banner|pressure_plate))$/

/** @param {string} name */
const isChest = (name) => name === 'chest' || name === 'trapped_chest'

/** @param {string} name @returns {string | null} Those of one family join each other. */
function familyOf(name) {
  if (name.endsWith('_fence')) return name === 'nether_brick_fence' ? name : 'fence'
  return name.endsWith('_pane') || name.endsWith('_wall') || name.endsWith('_bars') ? 'wall' : null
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

/** @typedef {(states: BlockStates, state: number, next: (side: string) => number) => Properties} Shaping */

/** Of a fence, a pane or bars. @type {Shaping} */
const arms = (states, state, next) =>
  Object.fromEntries(SIDES.map((side) => [side, String(joins(states, states.name(state), side, next(side)))]))

/** An arm is tall where the block above covers it. A straight run has a post only to bear something. @type {Shaping} */
function wall(states, state, next) {
  const above = next('up')
  const [north, south, west, east] = SIDES.map((side) => {
    if (!joins(states, states.name(state), side, next(side))) return 'none'
    const arm = POST.map((edge, i) => (STEPS[side][i % 3] === (i < 3 ? -1 : 1) ? Number(i >= 3) : edge))
    return covers(states, above, 'down', arm) ? 'tall' : 'low'
  })
  const lacks = [north, south, west, east].map((arm) => arm === 'none')
  const straight = lacks[0] === lacks[1] && lacks[2] === lacks[3] && lacks.includes(false)
  const tall = (north === 'tall' && south === 'tall') || (west === 'tall' && east === 'tall')
  const bears = ON_A_POST.test(states.name(above)) || covers(states, above, 'down', POST)
  const underPost = states.name(above).endsWith('_wall') && states.get(above, 'up') === 'true'
  return { north, south, west, east, up: String(underPost || !straight || (bears && !tall)) }
}

/** A stair across its back makes an outer corner, and one across its front an inner, unless that breaks a row. @type {Shaping} */
function stairs(states, state, next) {
  const [facing, half] = [states.get(state, 'facing'), states.get(state, 'half')]
  /** @param {string} side */
  const facingAt = (side) =>
    states.name(next(side)).endsWith('_stairs') && states.get(next(side), 'half') === half
      ? states.get(next(side), 'facing')
      : null
  const hands = { [RIGHT_OF[facing]]: 'right', [opposite(RIGHT_OF[facing])]: 'left' }
  const [back, front] = [facingAt(facing), facingAt(opposite(facing))]
  if (back && hands[back] && facingAt(opposite(back)) !== facing) return { shape: `outer_${hands[back]}` }
  if (front && hands[front] && facingAt(front) !== facing) return { shape: `inner_${hands[front]}` }
  return { shape: 'straight' }
}

/** @type {Shaping} */
function gate(states, state, next) {
  const right = RIGHT_OF[states.get(state, 'facing')]
  return { in_wall: String([right, opposite(right)].some((side) => states.name(next(side)).endsWith('_wall'))) }
}

/** Between two walls it hangs from both, and keeps to the one that is left. @type {Shaping} */
function bell(states, state, next) {
  if (!states.get(state, 'attachment').endsWith('_wall')) return {}
  const facing = states.get(state, 'facing')
  const walls = [facing, opposite(facing)].filter((side) => isSturdy(states, next(side), opposite(side)))
  return { attachment: walls.length === 2 ? 'double_wall' : 'single_wall', facing: walls[0] }
}

/** @type {[RegExp, Shaping][]} */
const SHAPINGS = [
  [/_(fence|pane|bars)$/, arms],
  [/_wall$/, wall],
  [/_stairs$/, stairs],
  [/_fence_gate$/, gate],
  [/^bell$/, bell],
  [/campfire$/, (states, _, next) => ({ signal_fire: String(states.name(next('down')) === 'hay_block') })],
  [
    /^(grass_block|podzol|mycelium)$/,
    (states, _, next) => ({ snowy: String(/^(snow|snow_block|powder_snow)$/.test(states.name(next('up')))) }),
  ],
]
/** By name, since every change of a block asks seven times. @type {Map<string, Shaping | undefined>} */
const shapingOf = new Map()

/**
 * @param {World} world @param {Pos} pos @param {number} state @param {string} [changed] The side on which a block changed.
 * @returns {number} The block as its neighbours shape it, if they do.
 */
function joined({ level, states }, pos, state, changed) {
  const name = states.name(state)
  if (changed && isChest(name)) return repairChest(states, state, changed, level.get(beside(pos, changed)))
  if (!shapingOf.has(name)) shapingOf.set(name, SHAPINGS.find(([names]) => names.test(name))?.[1])
  const shaping = shapingOf.get(name)
  return shaping
    ? states.with(
        state,
        shaping(states, state, (side) => level.get(beside(pos, side))),
      )
    : state
}

module.exports = { isChest, joined, partnerSide }
