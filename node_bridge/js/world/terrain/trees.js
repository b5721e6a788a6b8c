/** @import { BlockStates } from '../data/block-states' */
/** @import { Random } from '../random' */
/** @import { Pos } from '../space' */

/** @typedef {(dx: number, dy: number, dz: number, isLog: boolean) => void} Put Offsets count from the lowest log. */

/** No tree has a block further than this from its foot, sideways. */
const TREE_REACH = 5

/**
 * A square layer of leaves.
 * @param {Put} put @param {[number, number, number]} centre @param {number} radius @param {() => boolean} keepCorner
 */
function canopy(put, [x, y, z], radius, keepCorner) {
  for (let dx = -radius; dx <= radius; dx++) {
    for (let dz = -radius; dz <= radius; dz++) {
      const corner = radius > 0 && Math.abs(dx) === radius && Math.abs(dz) === radius
      if (!corner || keepCorner()) put(x + dx, y, z + dz, false)
    }
  }
}

const never = () => false

/** @param {Put} put @param {number} height */
function trunk(put, height) {
  for (let y = 0; y < height; y++) put(0, y, 0, true)
}

/** @param {Random} random @param {Put} put @param {number} height */
function broadleaf(random, put, height) {
  const sometimes = () => random.chance(0.5)
  canopy(put, [0, height - 3, 0], 2, sometimes)
  canopy(put, [0, height - 2, 0], 2, sometimes)
  canopy(put, [0, height - 1, 0], 1, sometimes)
  canopy(put, [0, height, 0], 1, never)
  trunk(put, height)
}

/** @type {Record<string, (random: Random, put: Put) => void>} */
const SPECIES = {
  oak: (random, put) => broadleaf(random, put, random.between(4, 6)),
  birch: (random, put) => broadleaf(random, put, random.between(5, 7)),
  jungle: (random, put) => broadleaf(random, put, random.between(4, 12)),
  spruce(random, put) {
    const height = random.between(6, 8)
    for (let y = height + 1, tier = 0; y >= 2; y--, tier++) {
      canopy(put, [0, y, 0], tier === 0 ? 0 : 2 - (tier % 2), never)
    }
    trunk(put, height)
  },
  acacia(random, put) {
    const [upright, lean] = [random.between(3, 4), random.between(1, 2)]
    const sign = random.chance(0.5) ? 1 : -1
    const [dx, dz] = random.chance(0.5) ? [sign, 0] : [0, sign]
    canopy(put, [dx * lean, upright + lean - 1, dz * lean], 3, never)
    canopy(put, [dx * lean, upright + lean, dz * lean], 1, () => true)
    trunk(put, upright)
    for (let step = 1; step <= lean; step++) put(dx * step, upright + step - 1, dz * step, true)
  },
}

/**
 * @param {BlockStates} states @param {string} species @param {Random} random @param {Pos} foot The lowest log.
 * @param {(random: Random, put: Put) => void} [grow] For a shape that is not among the `SPECIES`.
 * @returns {(Pos & { state: number, isLog: boolean })[]} Leaves, each with its distance from a log, then the logs.
 */
function shapeTree(states, species, random, foot, grow = SPECIES[species]) {
  const log = states.id(`${species}_log`)
  const nearest = states.id(`${species}_leaves`, { distance: '1' })
  const stride = states.with(nearest, { distance: '2' }) - nearest
  /** @type {(Pos & { state: number, isLog: boolean })[]} */
  const blocks = []
  grow(random, (dx, dy, dz, isLog) => {
    blocks.push({ x: foot.x + dx, y: foot.y + dy, z: foot.z + dz, state: log, isLog })
  })
  const logs = blocks.filter(({ isLog }) => isLog)
  for (const leaf of blocks) {
    if (leaf.isLog) continue
    let steps = Infinity
    for (const { x, y, z } of logs)
      steps = Math.min(steps, Math.abs(x - leaf.x) + Math.abs(y - leaf.y) + Math.abs(z - leaf.z))
    leaf.state = nearest + Math.max(0, Math.min(6, steps - 1)) * stride
  }
  return blocks
}

module.exports = { SPECIES, TREE_REACH, canopy, shapeTree, trunk }
