const { SPECIES, canopy, trunk } = require('../trees')

/** @import { Random } from '../../random' */
/** @import { Put } from '../trees' */

/**
 * @typedef {object} Shape
 * @property {string} wood
 * @property {(random: Random, put: Put) => void} grow
 * @property {string} [leaves] Where they are not those of its wood.
 * @property {boolean} [thick] Its trunk is two by two.
 * @property {number} [leafVines] The chance of a vine on each open side of a leaf.
 * @property {number} [logVines]
 * @property {boolean} [wades] It grows in water one block deep.
 */

/** No tree has a block further than this from its foot, sideways. */
const REACH = 6

/** A round layer of leaves about a thick trunk. @param {Put} put @param {number} y @param {number} radius */
function disc(put, y, radius) {
  for (let x = 1 - REACH; x <= REACH; x++) {
    for (let z = 1 - REACH; z <= REACH; z++) if (Math.hypot(x - 0.5, z - 0.5) <= radius + 0.75) put(x, y, z, false)
  }
}

/** @param {Put} put @param {number} height */
function thickTrunk(put, height) {
  for (let y = 0; y < height; y++) for (let i = 0; i < 4; i++) put(i & 1, y, i >> 1, true)
}

/** @type {Record<string, Shape>} */
const SHAPES = {
  oak: { wood: 'oak', grow: SPECIES.oak },
  birch: { wood: 'birch', grow: SPECIES.birch },
  spruce: { wood: 'spruce', grow: SPECIES.spruce },
  acacia: { wood: 'acacia', grow: SPECIES.acacia },
  jungle: { wood: 'jungle', grow: SPECIES.jungle, leafVines: 0.15, logVines: 0.6 },
  pine: {
    wood: 'spruce',
    grow(random, put) {
      const height = random.between(7, 11)
      for (const [down, radius] of [0, 1, 2, 1].entries()) canopy(put, [0, height - down, 0], radius, () => false)
      trunk(put, height)
    },
  },
  swamp_oak: {
    wood: 'oak',
    leafVines: 0.25,
    wades: true,
    grow(random, put) {
      const height = random.between(5, 8)
      for (const [down, radius] of [2, 2, 3, 3].entries()) {
        canopy(put, [0, height - down, 0], radius, () => down > 0 && random.chance(0.5))
      }
      trunk(put, height)
    },
  },
  bush: {
    wood: 'jungle',
    leaves: 'oak',
    grow(random, put) {
      for (const [y, radius] of [2, 1, 0].entries()) canopy(put, [0, y, 0], radius, () => random.chance(0.5))
      trunk(put, 1)
    },
  },
  dark_oak: {
    wood: 'dark_oak',
    thick: true,
    grow(random, put) {
      const height = random.between(6, 9)
      for (const [down, radius] of [2, 3.6, 2.8].entries()) disc(put, height - down, radius)
      thickTrunk(put, height)
      const [x, z] = [random.chance(0.5) ? -1 : 2, random.between(0, 1)]
      for (let y = height - random.between(2, 4); y < height; y++) put(x, y, z, true)
    },
  },
  giant_spruce: {
    wood: 'spruce',
    thick: true,
    grow(random, put) {
      const height = random.between(16, 28)
      const crown = Math.min(height - 3, random.between(13, 17))
      for (let down = 0; down <= crown; down++) disc(put, height - down, (down / crown) * 3.4 + (down % 2) * 0.9)
      thickTrunk(put, height)
    },
  },
  giant_jungle: {
    wood: 'jungle',
    thick: true,
    leafVines: 0.15,
    logVines: 0.6,
    grow(random, put) {
      const height = random.between(13, 29)
      for (const [down, radius] of [2.4, 3.5, 4.4].entries()) disc(put, height - down, radius)
      thickTrunk(put, height)
      for (let y = height - random.between(5, 7); y > height / 2; y -= random.between(3, 5)) {
        const angle = random.next() * 2 * Math.PI
        /** @param {number} out @returns {[number, number, number]} */
        const along = (out) => [
          Math.round(0.5 + Math.cos(angle) * out),
          y + (out >> 1),
          Math.round(0.5 + Math.sin(angle) * out),
        ]
        for (let out = 1; out <= 3; out++) put(...along(out), true)
        const [endX, endY, endZ] = along(3)
        canopy(put, [endX, endY, endZ], 2, () => false)
        canopy(put, [endX, endY + 1, endZ], 1, () => true)
      }
    },
  },
}

module.exports = { REACH, SHAPES }
