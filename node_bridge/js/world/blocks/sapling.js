const { beside } = require('../space')
const { SHAPES } = require('../terrain/natural/tree-shapes')
const { SPECIES, shapeTree } = require('../terrain/trees')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Behaviour } from './ticks' */

const GROWING_LIGHT = 9
const GROWTH_CHANCE = 1 / 7
const BONE_MEAL_CHANCE = 0.45

/** @param {string} name */
const isSapling = (name) =>
  name === 'dark_oak_sapling' || (name.endsWith('_sapling') && Object.hasOwn(SPECIES, name.replace('_sapling', '')))

/** Two by two, with the low corner first. @param {Pos} corner */
const square = ({ x, y, z }) => [0, 1, 2, 3].map((n) => ({ x: x + (n & 1), y, z: z + (n >> 1) }))

/** A dark oak grows only from four saplings. @param {World['level']} level @param {Pos} pos @returns {Pos[] | undefined} */
function footOf(level, pos) {
  if (level.nameAt(pos) !== 'dark_oak_sapling') return [pos]
  const squares = square({ x: pos.x - 1, y: pos.y, z: pos.z - 1 }).map(square)
  return squares.find((cells) => cells.every((cell) => level.nameAt(cell) === 'dark_oak_sapling'))
}

/** The first step shows nothing; the second makes a tree, if its trunk has room. @param {World} world @param {Pos} pos @param {number} state */
function advance({ level, states, tables, random }, pos, state) {
  if (states.get(state, 'stage') === '0') return level.set(pos, states.with(state, { stage: '1' }))
  const foot = footOf(level, pos)
  if (!foot) return
  const species = states.name(state).replace('_sapling', '')
  const blocks = shapeTree(states, species, random, foot[0], SHAPES[species].grow)
  /** @param {Pos} cell */
  const givesWay = (cell) => tables.blocks[level.nameAt(cell)].replaceable || level.nameAt(cell).endsWith('_leaves')
  // Above its lowest log, a tree needs the ring round its trunk too.
  const needed = blocks.filter(({ x, y, z, isLog }) => y > pos.y && (isLog || Math.hypot(x - pos.x, z - pos.z) < 2))
  if (!needed.every((cell) => givesWay(cell) || level.nameAt(cell).endsWith('_log'))) return
  for (const block of blocks) if (block.isLog || givesWay(block)) level.set(block, block.state)
  for (const cell of foot) level.set(beside(cell, 'down'), states.id('dirt'))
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
