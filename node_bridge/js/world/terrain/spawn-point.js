// Vanilla's rule for the world's spawn point, and for the height at which a player may start.
const { coveredFaces } = require('../data/traits')
const { FACES, MAX_Y, MIN_Y } = require('../space')
const { SEA_LEVEL } = require('./relief')

/** @import { BlockStates } from '../data/block-states' */
/** @import { Pos } from '../space' */
/** @import { Column } from './column' */

/** Rings round the best place so far: the widest, and the step between rings and along them. */
const SEARCHES = [
  [2048, 512],
  [512, 32],
]
/** Beside the squared distance from the origin. It is so great that distance only decides between places that fit. */
const MISFIT_WEIGHT = (2048 * 10_000) ** 2
const CHUNKS_ACROSS = 11
const TOP_FACE = 1 << FACES.indexOf('up')

/**
 * @param {BlockStates} states @param {Column} column @param {number} x @param {number} z
 * @returns {number | null} The cell over the highest block with a whole top, leaves and ice too. None under a fluid.
 */
function startingY(states, column, x, z) {
  for (let y = MAX_Y; y >= MIN_Y; y--) {
    const state = column.get(x, y, z)
    if (state === 0) continue
    if (states.traits.fluid[state]) return null
    if (coveredFaces(states.shapes[state]) & TOP_FACE) return y + 1
  }
  return null
}

/** @param {(x: number, z: number) => number} misfit @returns {{ x: number, z: number }} */
function bestClimate(misfit) {
  let best = { x: 0, z: 0, cost: misfit(0, 0) * MISFIT_WEIGHT }
  for (const [widest, step] of SEARCHES) {
    const centre = best
    for (let radius = step; radius <= widest; radius += step) {
      for (let angle = 0; angle <= 2 * Math.PI; angle += step / radius) {
        const x = centre.x + Math.trunc(Math.sin(angle) * radius)
        const z = centre.z + Math.trunc(Math.cos(angle) * radius)
        const cost = misfit(x, z) * MISFIT_WEIGHT + x * x + z * z
        if (cost < best.cost) best = { x, z, cost }
      }
    }
  }
  return best
}

/** A square spiral outwards from 0, 0, with east first. @param {number} count @returns {Generator<[number, number]>} */
function* spiral(count) {
  let [x, z, dx, dz] = [0, 0, 1, 0]
  for (let leg = 2, left = count; ; leg++, [dx, dz] = [-dz, dx]) {
    for (let step = 0; step < leg >> 1; step++, x += dx, z += dz) {
      if (left-- === 0) return
      yield [x, z]
    }
  }
}

/**
 * The first place to stand in the chunks round the fitting climate that is nearest to the origin.
 * @param {BlockStates} states @param {{ generate: (chunkX: number, chunkZ: number) => Column }} land
 * @param {(x: number, z: number) => number} misfit How far the climate is from one to spawn in, squared.
 * @returns {Pos}
 */
function findWorldSpawn(states, land, misfit) {
  const centre = bestClimate(misfit)
  for (const [dx, dz] of spiral(CHUNKS_ACROSS ** 2)) {
    const [chunkX, chunkZ] = [(centre.x >> 4) + dx, (centre.z >> 4) + dz]
    const column = land.generate(chunkX, chunkZ)
    for (let i = 0; i < 256; i++) {
      const [x, z] = [chunkX * 16 + (i >> 4), chunkZ * 16 + (i & 15)]
      const y = startingY(states, column, x, z)
      if (y !== null) return { x, y, z }
    }
  }
  return { x: (centre.x & ~15) + 8, y: SEA_LEVEL + 1, z: (centre.z & ~15) + 8 }
}

module.exports = { findWorldSpawn, startingY }
