const { beside } = require('../space')
const { SPECIES, shapeTree } = require('../terrain/trees')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Behaviour } from './ticks' */

const GROWING_LIGHT = 9
const GROWTH_CHANCE = 1 / 7
const BONE_MEAL_CHANCE = 0.45

/** @param {string} name */
const isSapling = (name) => name.endsWith('_sapling') && Object.hasOwn(SPECIES, name.replace('_sapling', ''))

/** The first step shows nothing; the second makes a tree, if its trunk has room. @param {World} world @param {Pos} pos @param {number} state */
function advance({ level, states, tables, random }, pos, state) {
  if (states.get(state, 'stage') === '0') return level.set(pos, states.with(state, { stage: '1' }))
  const blocks = shapeTree(states, states.name(state).replace('_sapling', ''), random, pos)
  /** @param {Pos} cell */
  const givesWay = (cell) => tables.blocks[level.nameAt(cell)].replaceable || level.nameAt(cell).endsWith('_leaves')
  // Above its lowest log, a tree needs the ring round its trunk too.
  const needed = blocks.filter(({ x, y, z, isLog }) => y > pos.y && (isLog || Math.hypot(x - pos.x, z - pos.z) < 2))
  if (!needed.every((cell) => givesWay(cell) || level.nameAt(cell).endsWith('_log'))) return
  for (const block of blocks) if (block.isLog || givesWay(block)) level.set(block, block.state)
  level.set(beside(pos, 'down'), states.id('dirt'))
}

/** @type {Behaviour} */
const SAPLING = {
  name: 'sapling',
  isRestless: () => true,
  randomTick(world, pos, state) {
    const lit = world.level.brightness(beside(pos, 'up')) >= GROWING_LIGHT
    if (lit && world.random.chance(GROWTH_CHANCE)) advance(world, pos, state)
  },
  fertilise(world, pos, state) {
    if (world.random.chance(BONE_MEAL_CHANCE)) advance(world, pos, state)
    return true
  },
}

module.exports = { SAPLING, isSapling }
