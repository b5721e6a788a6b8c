const { createNoise2D } = require('simplex-noise')
const { Random } = require('../random')
const { MIN_Y } = require('../space')
const { Column } = require('./column')
const { TREE_REACH, growTree } = require('./trees')
const { placeVeins } = require('./veins')

/** @import { BlockStates } from '../data/block-states' */

/** Keeps the random streams of one seed apart. */
const STREAM = { hills: 1, rocks: 2, woods: 3, climate: 4, veins: 5, plants: 6, trees: 7 }
const LOWEST_GROUND = 58
const OUTCROP_FROM = 0.7
/** At most one tree stands in each square of this size, which leaves room to walk between trunks. */
const TREE_PLOT = 5
const FLOWERS = ['dandelion', 'poppy', 'azure_bluet', 'oxeye_daisy', 'cornflower']

/** Rolling plains and woods, with outcrops of bare stone. */
class Countryside {
  /** @param {BlockStates} states @param {number} seed */
  constructor(states, seed) {
    this.states = states
    this.seed = seed
    /** @param {number} stream @returns {(x: number, z: number, size: number) => number} From -1 to 1. */
    const field = (stream) => {
      const random = new Random(seed, stream)
      const noise = createNoise2D(() => random.next())
      // Simplex noise is 0 at the origin, which would make every seed's spawn alike.
      const [shiftX, shiftZ] = [random.around(100), random.around(100)]
      return (x, z, size) => noise(x / size + shiftX, z / size + shiftZ)
    }
    this.hills = field(STREAM.hills)
    this.rocks = field(STREAM.rocks)
    this.woods = field(STREAM.woods)
    this.climate = field(STREAM.climate)
  }

  /** @param {number} x @param {number} z @returns {number} How far bare stone rises here; 0 on grass. */
  outcropAt(x, z) {
    return Math.max(0, this.rocks(x, z, 56) - OUTCROP_FROM) * 10
  }

  /** @param {number} x @param {number} z */
  groundAt(x, z) {
    const hills = 6 * this.hills(x, z, 220) + 2.5 * this.hills(x, z, 70) + 0.5 * this.hills(x, z, 24)
    return Math.round(LOWEST_GROUND + 9 + hills + this.outcropAt(x, z))
  }

  /** @param {number} chunkX @param {number} chunkZ @returns {Column} */
  generate(chunkX, chunkZ) {
    const { states } = this
    const [stone, dirt, grass, tuft] = ['stone', 'dirt', 'grass_block', 'short_grass'].map((name) => states.id(name))
    const column = new Column()
    const solidTo = LOWEST_GROUND - 4
    column.fill(MIN_Y, MIN_Y, states.id('bedrock'))
    column.fill(MIN_Y + 1, -1, states.id('deepslate'))
    column.fill(0, solidTo, stone)

    const random = new Random(this.seed, STREAM.plants, chunkX, chunkZ)
    const flower = states.id(FLOWERS[random.between(0, FLOWERS.length - 1)])
    const flowering = random.chance(0.3) ? 0.03 : 0.002
    for (let x = chunkX * 16; x < chunkX * 16 + 16; x++) {
      for (let z = chunkZ * 16; z < chunkZ * 16 + 16; z++) {
        const ground = this.groundAt(x, z)
        const bare = this.outcropAt(x, z) > 0
        for (let y = solidTo + 1; y <= ground; y++) column.set(x, y, z, bare || y < ground - 3 ? stone : dirt)
        if (bare) continue
        column.set(x, ground, z, grass)
        if (random.chance(0.12)) column.set(x, ground + 1, z, tuft)
        else if (random.chance(flowering)) column.set(x, ground + 1, z, flower)
      }
    }
    placeVeins(states, column, new Random(this.seed, STREAM.veins, chunkX, chunkZ))
    this.#plantTrees(column, chunkX * 16, chunkZ * 16)
    return column
  }

  /**
   * Grows every tree that can reach the chunk and keeps the blocks that fall inside, so no neighbour is needed.
   * @param {Column} column @param {number} west @param {number} north
   */
  #plantTrees(column, west, north) {
    const { states } = this
    const dirt = states.id('dirt')
    /** @param {number} x @param {number} z */
    const inside = (x, z) => x >= west && x < west + 16 && z >= north && z < north + 16
    /** @param {number} edge */
    const firstPlot = (edge) => Math.floor((edge - TREE_REACH) / TREE_PLOT)

    for (let plotX = firstPlot(west); plotX * TREE_PLOT < west + 16 + TREE_REACH; plotX++) {
      for (let plotZ = firstPlot(north); plotZ * TREE_PLOT < north + 16 + TREE_REACH; plotZ++) {
        const random = new Random(this.seed, STREAM.trees, plotX, plotZ)
        const x = plotX * TREE_PLOT + random.between(0, 2)
        const z = plotZ * TREE_PLOT + random.between(0, 2)
        const density = Math.min(0.55, Math.max(0.025, this.woods(x, z, 110) * 1.5))
        if (!random.chance(density) || this.outcropAt(x, z) > 0) continue
        const species = this.#speciesAt(x, z, random)
        const log = states.id(`${species}_log`)
        const leaves = states.id(`${species}_leaves`, { distance: '1' })
        const ground = this.groundAt(x, z)
        if (inside(x, z)) column.set(x, ground, z, dirt)
        growTree(species, random, (dx, dy, dz, isLog) => {
          const [atX, atY, atZ] = [x + dx, ground + 1 + dy, z + dz]
          if (!inside(atX, atZ)) return
          const there = column.get(atX, atY, atZ)
          if (isLog || states.shapes[there].length === 0) column.set(atX, atY, atZ, isLog ? log : leaves)
        })
      }
    }
  }

  /** @param {number} x @param {number} z @param {Random} random */
  #speciesAt(x, z, random) {
    const warmth = this.climate(x, z, 240) + random.around(0.2)
    if (warmth < -0.5) return 'spruce'
    if (warmth > 0.55) return 'acacia'
    return random.chance(0.3) ? 'birch' : 'oak'
  }
}

module.exports = { Countryside }
