const { createNoise2D } = require('simplex-noise')

/** @import { Random } from '../random' */

/** The first cell above the water. */
const SEA_LEVEL = 63
const OUTCROP_FROM = 0.7
const MOUTHS_FROM = 0.45
/** Within this distance of the origin the ground is dry, and has no holes. */
const SPAWN_CLEARING = 14

/** The lie of the land: what can be said of a place without making its blocks. */
class Relief {
  #shift = 0

  /** @param {Random} random */
  constructor(random) {
    /** @returns {(x: number, z: number, size: number) => number} From -1 to 1. */
    const field = () => {
      const noise = createNoise2D(() => random.next())
      // Simplex noise is 0 at the origin, which would make every seed's spawn alike.
      const [shiftX, shiftZ] = [random.around(100), random.around(100)]
      return (x, z, size) => noise((x + this.#shift) / size + shiftX, z / size + shiftZ)
    }
    this.hills = field()
    this.uplands = field()
    this.basins = field()
    this.rocks = field()
    this.mouths = field()
    this.sediment = field()
    this.woods = field()
    this.climate = field()
    // Vanilla moves the spawn to good land. Here the land moves, so that the spawn is always at the origin.
    while (!this.#suitsSpawn()) this.#shift += 16
  }

  #suitsSpawn() {
    for (let x = -SPAWN_CLEARING; x <= SPAWN_CLEARING; x += 2) {
      for (let z = -SPAWN_CLEARING; z <= SPAWN_CLEARING; z += 2) {
        if (this.groundAt(x, z) <= SEA_LEVEL || this.opensCaves(x, z)) return false
      }
    }
    return true
  }

  /** @param {number} x @param {number} z @returns {number} How far bare stone rises here; 0 on soil. */
  outcropAt(x, z) {
    return Math.max(0, this.rocks(x, z, 56) - OUTCROP_FROM) * 10
  }

  /** Whether a cave that comes this high breaks the surface. @param {number} x @param {number} z */
  opensCaves(x, z) {
    return this.mouths(x, z, 48) > MOUTHS_FROM
  }

  /** @param {number} x @param {number} z @returns {number} The y of the top block, caves aside. */
  groundAt(x, z) {
    const rolling = 3.5 * this.hills(x, z, 220) + 2.2 * this.hills(x, z, 70) + 0.5 * this.hills(x, z, 24)
    const upland = Math.max(0, this.uplands(x, z, 260) - 0.15) ** 2 * (38 + 12 * this.uplands(x, z, 60))
    const basin = Math.max(0, this.basins(x, z, 130) + 0.15 * this.basins(x, z, 36) - 0.36) * 24
    return Math.round(SEA_LEVEL + 4 + rolling + upland - basin + this.outcropAt(x, z))
  }
}

module.exports = { Relief, SEA_LEVEL }
