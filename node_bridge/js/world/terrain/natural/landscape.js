const { Random } = require('../../random')
const { SEA_LEVEL } = require('../relief')
const { Geography, createField } = require('./geography')
const { STREAM } = require('./streams')

/** @import { Biome } from './biomes' */

/**
 * One stack of blocks, before caves and plants.
 * @typedef {object} Spot
 * @property {Biome} biome
 * @property {number} ground The y of the top solid block.
 * @property {number} top The y of the top block, water and lava too.
 * @property {boolean} lava Whether that is what lies over the ground.
 * @property {boolean} bare A ravine or a pool has taken the soil.
 * @property {boolean} open A cave that comes this high breaks the surface.
 */

/** @typedef {{ x: number, z: number, cos: number, sin: number, length: number, width: number, bend: number, depth: number }} Ravine */
/** @typedef {{ x: number, z: number, radius: number, level: number }} Pool */

/** A square of this size has at most one ravine and one pool of lava, each wholly inside it. */
const REGION = 128
const RAVINE_CHANCE = 0.35
const POOL_CHANCE = 0.6
const POOL_RIM = 2
const LOWEST_FLOOR = 18
const MOUTHS_FROM = 0.58
const MOST_REMEMBERED = 100
const AROUND = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
]

/** Remembers what was made for recent squares of the map. @template T @param {(x: number, z: number) => T} make */
function remembering(make) {
  /** @type {Map<number, T>} */
  const made = new Map()
  /** @param {number} x @param {number} z @returns {T} */
  return (x, z) => {
    const key = x * 2 ** 22 + z
    let value = made.get(key)
    if (value === undefined) {
      if (made.size >= MOST_REMEMBERED) made.clear()
      value = make(x, z)
      made.set(key, value)
    }
    return value
  }
}

/** The geography, with ravines and pools of lava cut into it. A spot depends only on the seed and its place. */
class Landscape {
  /** @type {(x: number, z: number) => (Spot | undefined)[]} */
  #spotsOfChunk = remembering(() => new Array(256))
  #ravineOf = remembering((x, z) => this.#drawRavine(x, z))
  #poolOf = remembering((x, z) => this.#drawPool(x, z))

  /** @param {number} seed */
  constructor(seed) {
    const random = new Random(seed, STREAM.relief)
    this.seed = seed
    this.geography = new Geography(random)
    this.mouths = createField(random)
    this.edges = createField(random)
  }

  /** @param {number} x @param {number} z @returns {Spot} */
  at(x, z) {
    const spots = this.#spotsOfChunk(x >> 4, z >> 4)
    const index = (z & 15) * 16 + (x & 15)
    spots[index] ??= this.#spotAt(x, z)
    return spots[index]
  }

  /** @param {number} x @param {number} z @returns {Spot} */
  #spotAt(x, z) {
    const { ground, biome } = this.geography.at(x, z)
    const pool = this.#poolOf(Math.floor(x / REGION), Math.floor(z / REGION))
    const outside = pool ? Math.hypot(x - pool.x, z - pool.z) - pool.radius : Infinity
    if (pool && outside < POOL_RIM) {
      const depth = Math.min(3, Math.ceil(-outside - 1 - this.edges(x, z, 6)))
      const top = depth > 0 ? pool.level : ground
      return { biome, ground: top - Math.max(0, depth), top, lava: depth > 0, bare: depth > -2, open: false }
    }
    const floor = this.#ravineFloor(x, z, ground)
    if (floor < ground) return { biome, ground: floor, top: floor, lava: false, bare: true, open: true }
    const open = ground > SEA_LEVEL + 1 && this.mouths(x, z, 48) > MOUTHS_FROM
    return { biome, ground, top: Math.max(ground, SEA_LEVEL - 1), lava: false, bare: false, open }
  }

  /** @param {number} x @param {number} z @param {number} ground @returns {number} `ground`, outside a ravine. */
  #ravineFloor(x, z, ground) {
    const ravine = this.#ravineOf(Math.floor(x / REGION), Math.floor(z / REGION))
    if (!ravine) return ground
    const along = ((x - ravine.x) * ravine.cos + (z - ravine.z) * ravine.sin) / ravine.length
    const taper = 1 - along * along
    const across = Math.abs((z - ravine.z) * ravine.cos - (x - ravine.x) * ravine.sin - ravine.bend * taper)
    if (taper <= 0 || across > ravine.width + 1) return ground
    const inside = ravine.width * Math.sqrt(taper) - across + 0.8 * this.edges(x, z, 7)
    // A wall is left wherever water would run in.
    if (inside <= 0 || AROUND.some(([dx, dz]) => this.geography.at(x + dx, z + dz).ground < SEA_LEVEL)) return ground
    const ledge = inside < 1 ? 0.45 : 1
    return Math.max(LOWEST_FLOOR, ground - Math.round(ravine.depth * Math.sqrt(taper) * ledge))
  }

  /** @param {number} regionX @param {number} regionZ @returns {Ravine | null} `length` and `width` count from its middle. */
  #drawRavine(regionX, regionZ) {
    const random = new Random(this.seed, STREAM.ravines, regionX, regionZ)
    if (!random.chance(RAVINE_CHANCE)) return null
    const length = random.between(26, 46)
    const play = REGION / 2 - length - 6
    const [x, z] = [regionX, regionZ].map((region) => Math.round((region + 0.5) * REGION + random.around(play)))
    const angle = random.next() * Math.PI
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
    for (let along = -length; along <= length; along += 8) {
      if (this.geography.at(x + along * cos, z + along * sin).ground <= SEA_LEVEL + 1) return null
    }
    const [width, bend, depth] = [2.5 + random.next() * 2.5, random.around(9), random.between(24, 46)]
    return { x, z, cos, sin, length, width, bend, depth }
  }

  /** It needs dry, nearly level ground, and lies no higher than the lowest of its rim. @param {number} regionX @param {number} regionZ @returns {Pool | null} */
  #drawPool(regionX, regionZ) {
    const random = new Random(this.seed, STREAM.pools, regionX, regionZ)
    if (!random.chance(POOL_CHANCE)) return null
    const radius = random.between(4, 7)
    const reach = radius + POOL_RIM
    const [x, z] = [regionX, regionZ].map((region) => region * REGION + random.between(reach, REGION - 1 - reach))
    let [low, high] = [Infinity, -Infinity]
    for (let atX = x - reach; atX <= x + reach; atX++) {
      for (let atZ = z - reach; atZ <= z + reach; atZ++) {
        const { ground } = this.geography.at(atX, atZ)
        low = Math.min(low, ground)
        high = Math.max(high, ground)
        if (low < SEA_LEVEL || high - low > 4 || this.#ravineFloor(atX, atZ, ground) < ground) return null
      }
    }
    return { x, z, radius, level: low }
  }
}

module.exports = { AROUND, Landscape }
