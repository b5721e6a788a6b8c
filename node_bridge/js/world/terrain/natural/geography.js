const { createNoise2D } = require('simplex-noise')
const { SEA_LEVEL } = require('../relief')
const { BIOMES } = require('./biomes')

/** @import { Random } from '../../random' */
/** @import { Biome } from './biomes' */

/** @typedef {(x: number, z: number, size: number) => number} Field Smooth noise from -1 to 1. */

/** The ground's height by how far inland it is. */
const PROFILE = [
  [-1.2, 32],
  [-0.55, 40],
  [-0.3, 52],
  [-0.2, 61],
  [-0.14, 64],
  [0.1, 68],
  [1.4, 76],
]
const COAST = -0.2
const INLAND = -0.11
const RIVER_BED = 57
const RIVER_BANK = 0.05
const SPAWN_RIVER_CLEARANCE = 0.08
/** The edges between five bands of warmth. */
const [FROZEN, COOL, WARM, HOT] = [-0.56, -0.22, 0.26, 0.58]
const [SLOPES_FROM, PEAKS_FROM] = [98, 138]

/** @param {number} from @param {number} to @param {number} value @returns {number} Eases from 0 to 1 between the two. */
function ramp(from, to, value) {
  const share = Math.min(1, Math.max(0, (value - from) / (to - from)))
  return share * share * (3 - 2 * share)
}

/** @param {number} inland */
function profileAt(inland) {
  let i = 1
  while (i < PROFILE.length - 1 && inland > PROFILE[i][0]) i++
  const low = PROFILE[i - 1]
  const high = PROFILE[i]
  return low[1] + ((high[1] - low[1]) * (inland - low[0])) / (high[0] - low[0])
}

/** @param {Random} random @returns {Field} */
function createField(random) {
  const noise = createNoise2D(() => random.next())
  // Simplex noise is 0 at the origin, which would put a river there on every seed.
  const [shiftX, shiftZ] = [random.around(100), random.around(100)]
  return (x, z, size) => noise(x / size + shiftX, z / size + shiftZ)
}

/** @param {number} warmth @param {number} ground */
function seaBiome(warmth, ground) {
  if (warmth < COOL) return warmth < FROZEN ? 'frozen_ocean' : 'cold_ocean'
  if (warmth > HOT) return 'warm_ocean'
  return ground < 44 ? 'deep_ocean' : 'ocean'
}

/** @param {number} warmth @param {number} damp @param {number} height */
function mountainBiome(warmth, damp, height) {
  if (height > PEAKS_FROM) return warmth > WARM ? 'stony_peaks' : damp > 0 ? 'frozen_peaks' : 'jagged_peaks'
  if (warmth < COOL || (warmth < WARM && height > PEAKS_FROM - 16)) return damp > 0 ? 'grove' : 'snowy_slopes'
  return damp > 0 ? 'meadow' : 'windswept_hills'
}

/** @param {number} warmth @param {number} damp */
function lowlandBiome(warmth, damp) {
  if (warmth < FROZEN) return damp < 0 ? 'snowy_plains' : 'snowy_taiga'
  if (warmth < COOL)
    return damp < -0.35 ? 'plains' : damp < -0.1 ? 'forest' : damp < 0.4 ? 'taiga' : 'old_growth_spruce_taiga'
  if (warmth < WARM)
    return damp < -0.25 ? 'plains' : damp < 0.15 ? 'forest' : damp < 0.35 ? 'birch_forest' : 'dark_forest'
  if (warmth < HOT) return damp < -0.15 ? 'savanna' : damp < 0.15 ? 'forest' : 'jungle'
  return 'desert'
}

/** Seas, rivers, mountains and climate: the height and the biome of any place, from noise alone. */
class Geography {
  /** @param {Random} random */
  constructor(random) {
    this.continents = createField(random)
    this.ranges = createField(random)
    this.ridges = createField(random)
    this.hills = createField(random)
    this.rivers = createField(random)
    this.warmth = createField(random)
    this.damp = createField(random)
    this.lowlands = createField(random)
  }

  /** @param {number} x @param {number} z @returns {number} Under `COAST` at sea. */
  #inlandAt(x, z) {
    return (
      0.17 + 0.8 * this.continents(x, z, 1100) + 0.22 * this.continents(x, z, 280) + 0.04 * this.continents(x, z, 60)
    )
  }

  /** @param {number} x @param {number} z @returns {number} 0 in the middle of a river. */
  #fromRiver(x, z) {
    return Math.abs(this.rivers(x, z, 680) + 0.1 * this.rivers(x, z, 120) + 0.012 * this.rivers(x, z, 30))
  }

  /** Like vanilla, the spawn asks only to be inland and clear of rivers. @param {number} x @param {number} z @returns {number} 0 where it is. */
  spawnMisfit(x, z) {
    const atSea = Math.max(0, INLAND - this.#inlandAt(x, z))
    return atSea ** 2 + Math.max(0, SPAWN_RIVER_CLEARANCE - this.#fromRiver(x, z)) ** 2
  }

  /** @param {number} x @param {number} z @returns {{ ground: number, biome: Biome }} `ground` is the y of the top block. */
  at(x, z) {
    const inland = this.#inlandAt(x, z)
    const fromRiver = this.#fromRiver(x, z)
    const rough = this.hills(x, z, 17)
    const warmth = this.warmth(x, z, 1000) + 0.06 * this.warmth(x, z, 110) + 0.01 * rough
    const damp = this.damp(x, z, 460) + 0.1 * this.damp(x, z, 70) - 0.02 * rough
    const range = this.ranges(x, z, 640)
    const ashore = ramp(COAST, 0.1, inland)
    const mountain = ramp(0.2, 0.85, range) * ashore
    const mesa = ramp(HOT, HOT + 0.08, warmth) * ramp(0.05, 0.2, damp) * ramp(INLAND, 0, inland)
    const mild = ramp(COOL, COOL + 0.1, warmth) * ramp(HOT, HOT - 0.1, warmth)
    const marsh = ramp(-0.42, -0.62, range) * mild * ramp(-0.25, -0.05, damp) * ramp(COAST - 0.06, COAST, inland)

    const hilly = 0.5 + ashore * (0.9 + 0.8 * this.lowlands(x, z, 300))
    let height = profileAt(inland) + hilly * (3 * this.hills(x, z, 130) + 1.4 * this.hills(x, z, 48)) + 0.4 * rough
    if (mountain > 0) {
      const ridge = (1 - Math.abs(this.ridges(x, z, 210))) ** 2
      height += mountain * (34 + 66 * ridge + 9 * this.ridges(x, z, 52) + 2 * rough)
    }
    if (mesa > 0) {
      const table = this.lowlands(x, z, 95) + 0.06 * rough
      height += mesa * (1 - mountain) * (11 * ramp(0, 0.16, table) + 14 * ramp(0.3, 0.42, table))
    }
    if (marsh > 0) height += marsh * (SEA_LEVEL - 1.3 + 1.3 * this.lowlands(x, z, 34) + 0.6 * rough - height)
    if (height > SEA_LEVEL) {
      // The higher the land, the wider the valley.
      const valley = RIVER_BANK + 0.04 + (height - SEA_LEVEL) * 0.003
      height = SEA_LEVEL + (height - SEA_LEVEL) * ramp(RIVER_BANK * 0.6, valley, fromRiver)
    }
    if (height > RIVER_BED) height = RIVER_BED + (height - RIVER_BED) * ramp(0, RIVER_BANK, fromRiver)
    const ground = Math.round(height)

    let name
    if (marsh > 0.5) name = 'swamp'
    else if (inland < COAST && ground < SEA_LEVEL - 1) name = seaBiome(warmth, ground)
    else if (fromRiver < RIVER_BANK && ground < SEA_LEVEL - 1) name = warmth < FROZEN ? 'frozen_river' : 'river'
    else if (inland < COAST + 0.06 && ground <= SEA_LEVEL + 2)
      name = range > 0.5 ? 'stony_shore' : warmth < FROZEN ? 'snowy_beach' : 'beach'
    else if (warmth > HOT && damp > 0.05) name = ground > 92 && damp > 0.4 ? 'wooded_badlands' : 'badlands'
    else if (mountain > 0.1 && height + 3 * rough > SLOPES_FROM) name = mountainBiome(warmth, damp, height + 3 * rough)
    else name = lowlandBiome(warmth, damp)
    return { ground, biome: BIOMES[name] }
  }
}

module.exports = { Geography, createField }
