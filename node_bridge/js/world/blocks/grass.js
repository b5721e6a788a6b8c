const { FULL, OPAQUE } = require('../data/traits')
const { beside } = require('../space')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Behaviour } from './ticks' */

const SPREADING_LIGHT = 9
/** On its random tick, grass tries 4 of the 45 cells round it. */
const SPREAD_CHANCE = 4 / 45
const BONE_MEAL_TRIES = 128
const UNDERSIDE = 1

/** @param {World} world @param {Pos} pos */
function isSmothered({ level, states: { traits } }, pos) {
  const above = level.get(beside(pos, 'up'))
  return traits.opacity[above] === OPAQUE || traits.amount[above] === FULL || (traits.sealed[above] & UNDERSIDE) > 0
}

/** @type {Behaviour} */
const GRASS = {
  name: 'grass',
  isRestless: isSmothered,
  randomTick: ({ level, states }, pos) => level.set(pos, states.id('dirt')),
  fertilise({ level, states, random }, pos) {
    if (level.get(beside(pos, 'up')) !== 0) return false
    for (let tries = 0; tries < BONE_MEAL_TRIES; tries++) {
      const cell = beside(pos, 'up')
      const onGrass = () => level.nameAt(beside(cell, 'down')) === 'grass_block' && !states.isCube(level.get(cell))
      for (let steps = tries >> 4; steps > 0 && onGrass(); steps--) {
        cell.x += random.between(-1, 1)
        cell.y += random.chance(1 / 3) ? random.between(-1, 1) : 0
        cell.z += random.between(-1, 1)
      }
      if (!onGrass() || level.get(cell) !== 0) continue
      level.set(cell, states.id(random.chance(7 / 8) ? 'short_grass' : random.chance(0.5) ? 'dandelion' : 'poppy'))
    }
    return true
  },
}

/** Dirt takes grass from its neighbours at the rate at which they would give it, so that a lawn costs nothing. @type {Behaviour} */
const DIRT = {
  name: 'dirt',
  isRestless: (world, pos) => !isSmothered(world, pos),
  randomTick({ level, states, random }, pos) {
    if (states.traits.fluid[level.get(beside(pos, 'up'))]) return
    const grass = states.id('grass_block')
    for (let i = 0; i < 45; i++) {
      const from = { x: pos.x + (i % 3) - 1, y: pos.y + Math.floor(i / 9) - 1, z: pos.z + (Math.floor(i / 3) % 3) - 1 }
      if (level.get(from) !== grass || !random.chance(SPREAD_CHANCE)) continue
      if (level.brightness(beside(from, 'up')) >= SPREADING_LIGHT) level.set(pos, grass)
    }
  },
}

module.exports = { DIRT, GRASS }
