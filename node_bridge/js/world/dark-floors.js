// Where a monster could spawn at night, for the audit.
const { OPAQUE } = require('./data/traits')
const { isFloorForMonsters } = require('./entities/monsters/ground')
const { FACES, beside, keyOf, listOf } = require('./space')

/** @import { Pos } from './space' */
/** @import { World } from './world' */

/** The cells without block light in the open space that joins `centre`, within a box. @param {World} world @param {Pos} centre @param {number} radius @param {number} height */
function darkFloors(world, centre, radius, height) {
  const { level, states } = world
  const { opacity, sealed } = states.traits
  const space = new Map([[keyOf(centre), centre]])
  for (const pos of space.values()) {
    for (const [face, side] of FACES.entries()) {
      const next = beside(pos, side)
      const outside = Math.max(Math.abs(next.x - centre.x), Math.abs(next.z - centre.z)) > radius
      if (outside || Math.abs(next.y - centre.y) > height || space.has(keyOf(next))) continue
      const there = level.get(next)
      const parted = sealed[level.get(pos)] & (1 << face) || sealed[there] & (1 << (face ^ 1))
      if (!parted && opacity[there] !== OPAQUE && !states.isCube(there)) space.set(keyOf(next), next)
    }
  }
  /** @param {Pos} pos */
  const roomy = (pos) => isFloorForMonsters(world, pos) && !states.isCube(level.get(beside(pos, 'up')))
  return [...space.values()].filter((pos) => roomy(pos) && level.blockLight(pos.x, pos.y, pos.z) === 0).map(listOf)
}

module.exports = { darkFloors }
