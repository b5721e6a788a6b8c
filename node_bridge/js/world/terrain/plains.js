const { Random } = require('../random')
const { Caves } = require('./caves')
const { Relief, SEA_LEVEL } = require('./relief')
const { layRock } = require('./rock')
const { TREE_REACH, shapeTree } = require('./trees')
const { Veins } = require('./veins')

/** @import { BlockStates } from '../data/block-states' */
/** @import { Column } from './column' */

/** Keeps the random streams of one seed apart. */
const STREAM = { relief: 1, caves: 2, rock: 3, veins: 5, plants: 6, trees: 7 }
/** At most one tree stands in each square of this size, which leaves room to walk between trunks. */
const TREE_PLOT = 5
const FLOWERS = ['dandelion', 'poppy', 'azure_bluet', 'oxeye_daisy', 'cornflower']
const SOIL_DEPTH = 3
const CAVE_ROOF = 6

/** Plains, hills, woods and lakes, over caves and ore, all in the biome `plains`. */
class Plains {
  /** @param {BlockStates} states @param {number} seed */
  constructor(states, seed) {
    this.states = states
    this.seed = seed
    this.relief = new Relief(new Random(seed, STREAM.relief))
    this.caves = new Caves(new Random(seed, STREAM.caves), states.id('lava'))
    this.veins = new Veins(states)
    const names = 'stone dirt grass_block short_grass sand gravel clay water'.split(' ')
    this.ids = Object.fromEntries(names.map((name) => [name, states.id(name)]))
  }

  /** @param {number} x @param {number} z */
  groundAt(x, z) {
    return this.relief.groundAt(x, z)
  }

  /** @param {number} chunkX @param {number} chunkZ @returns {Column} */
  generate(chunkX, chunkZ) {
    const [west, north] = [chunkX * 16, chunkZ * 16]
    const heights = new Int16Array(256).map((_, i) => this.groundAt(west + (i & 15), north + (i >> 4)))
    const top = Math.max(...heights)
    const column = layRock(
      this.states,
      Math.min(...heights) - SOIL_DEPTH - 1,
      top,
      new Random(this.seed, STREAM.rock, chunkX, chunkZ),
    )
    const ceiling = heights.map((ground, i) => {
      const [x, z] = [west + (i & 15), north + (i >> 4)]
      this.#cover(column, x, z, ground)
      // Generated water never moves until it is disturbed, so no cave may touch it.
      return ground > SEA_LEVEL + 1 && this.relief.opensCaves(x, z) ? ground : ground - CAVE_ROOF
    })
    this.caves.carve(column, west, north, ceiling)
    this.veins.place(column, top, new Random(this.seed, STREAM.veins, chunkX, chunkZ))
    this.#sow(column, heights, new Random(this.seed, STREAM.plants, chunkX, chunkZ))
    this.#plantTrees(column, west, north)
    return column
  }

  /** Builds one stack of blocks up from the rock, and floods it. @param {Column} column @param {number} x @param {number} z @param {number} ground */
  #cover(column, x, z, ground) {
    const { stone, dirt, grass_block: grass, water } = this.ids
    const soil = this.#soilAt(x, z, ground)
    for (let y = ground; column.get(x, y, z) === 0; y--) column.set(x, y, z, y < ground - SOIL_DEPTH ? stone : soil)
    if (soil === dirt && ground >= SEA_LEVEL - 1) column.set(x, ground, z, grass)
    for (let y = ground + 1; y < SEA_LEVEL; y++) column.set(x, y, z, water)
  }

  /** @param {number} x @param {number} z @param {number} ground */
  #soilAt(x, z, ground) {
    const { ids, relief } = this
    if (relief.outcropAt(x, z) > 0) return ids.stone
    if (ground > SEA_LEVEL) return ids.dirt
    const sediment = relief.sediment(x, z, 40)
    if (sediment > (ground === SEA_LEVEL ? 0.4 : 0.05)) return ids.sand
    if (ground < SEA_LEVEL && sediment < -0.5) return ids.gravel
    return ground < SEA_LEVEL - 2 && sediment > -0.05 ? ids.clay : ids.dirt
  }

  /** @param {Column} column @param {Int16Array} heights @param {Random} random */
  #sow(column, heights, random) {
    const flower = this.states.id(FLOWERS[random.between(0, FLOWERS.length - 1)])
    const flowering = random.chance(0.3) ? 0.03 : 0.002
    heights.forEach((ground, i) => {
      if (column.get(i, ground, i >> 4) !== this.ids.grass_block) return
      if (random.chance(0.12)) column.set(i, ground + 1, i >> 4, this.ids.short_grass)
      else if (random.chance(flowering)) column.set(i, ground + 1, i >> 4, flower)
    })
  }

  /**
   * Grows every tree that can reach the chunk and keeps the blocks that fall inside, so no neighbour is needed.
   * @param {Column} column @param {number} west @param {number} north
   */
  #plantTrees(column, west, north) {
    const { states, relief } = this
    /** @param {number} x @param {number} z */
    const inside = (x, z) => x >= west && x < west + 16 && z >= north && z < north + 16
    /** @param {number} edge */
    const firstPlot = (edge) => Math.floor((edge - TREE_REACH) / TREE_PLOT)

    for (let plotX = firstPlot(west); plotX * TREE_PLOT < west + 16 + TREE_REACH; plotX++) {
      for (let plotZ = firstPlot(north); plotZ * TREE_PLOT < north + 16 + TREE_REACH; plotZ++) {
        const random = new Random(this.seed, STREAM.trees, plotX, plotZ)
        const x = plotX * TREE_PLOT + random.between(0, 2)
        const z = plotZ * TREE_PLOT + random.between(0, 2)
        if (!random.chance(Math.min(0.55, Math.max(0.025, relief.woods(x, z, 110) * 1.5)))) continue
        const ground = this.groundAt(x, z)
        if (ground < SEA_LEVEL || this.#soilAt(x, z, ground) !== this.ids.dirt || relief.opensCaves(x, z)) continue
        if (inside(x, z)) column.set(x, ground, z, this.ids.dirt)
        for (const block of shapeTree(states, this.#speciesAt(x, z, random), random, { x, y: ground + 1, z })) {
          if (!inside(block.x, block.z)) continue
          const there = column.get(block.x, block.y, block.z)
          // Of two like leaves, the one nearer to a log has the lower id.
          const nearer = states.kindOf[there] === states.kindOf[block.state] && block.state < there
          if (block.isLog || nearer || states.shapes[there].length === 0)
            column.set(block.x, block.y, block.z, block.state)
        }
      }
    }
  }

  /** @param {number} x @param {number} z @param {Random} random */
  #speciesAt(x, z, random) {
    const warmth = this.relief.climate(x, z, 240) + random.around(0.2)
    if (warmth < -0.5) return 'spruce'
    if (warmth > 0.55) return 'acacia'
    return random.chance(0.3) ? 'birch' : 'oak'
  }
}

module.exports = { Plains }
