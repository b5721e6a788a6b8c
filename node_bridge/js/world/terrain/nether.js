const { createNoise2D } = require('simplex-noise')
const { NETHER } = require('../dimensions')
const { Random } = require('../random')
const { Column } = require('./column')

/** @import { BlockStates } from '../data/block-states' */

const ROOF = 127
/** Bedrock thins out over this many layers, from the floor and from the roof. */
const BEDROCK_LAYERS = 5
const STAGE = { ground: 63, ceiling: 112 }

/** One cavern of netherrack between bedrock, with lava in its hollows. Beside a flat overworld it is level and dry. */
class BareNether {
  /** @param {BlockStates} states @param {number} seed @param {boolean} flat */
  constructor(states, seed, flat) {
    this.states = states
    this.seed = seed
    const random = new Random(seed, NETHER.scale)
    this.noise = createNoise2D(() => random.next())
    /** @type {Column | null} */
    this.stage = flat ? this.#cavern(() => STAGE) : null
  }

  /** @param {number} x @param {number} z */
  groundAt(x, z) {
    if (this.stage) return STAGE.ground
    return Math.floor(38 + 18 * this.noise(x / 110 + 7.3, z / 110) + 3 * this.noise(x / 23, z / 23 + 41.7))
  }

  /** @param {number} chunkX @param {number} chunkZ @returns {Column} */
  generate(chunkX, chunkZ) {
    if (this.stage) return this.stage
    const column = this.#cavern((dx, dz) => {
      const [x, z] = [chunkX * 16 + dx, chunkZ * 16 + dz]
      return { ground: this.groundAt(x, z), ceiling: Math.floor(102 + 14 * this.noise(x / 40 - 19.1, z / 40)) }
    })
    const random = new Random(this.seed, chunkX, chunkZ, NETHER.scale)
    const bedrock = this.states.id('bedrock')
    for (let layer = 1; layer < BEDROCK_LAYERS; layer++) {
      for (let i = 0; i < 256; i++) {
        for (const y of [layer, ROOF - layer]) {
          if (random.chance(1 - layer / BEDROCK_LAYERS)) column.set(i, y, i >> 4, bedrock)
        }
      }
    }
    return column
  }

  /** @param {(x: number, z: number) => { ground: number, ceiling: number }} shapeAt */
  #cavern(shapeAt) {
    const [rock, lava, bedrock] = ['netherrack', 'lava', 'bedrock'].map((name) => this.states.id(name))
    const column = new Column()
    column.biomes.fill('nether_wastes')
    column.fill(0, ROOF, rock)
    for (const y of [0, ROOF]) column.fill(y, y, bedrock)
    for (let i = 0; i < 256; i++) {
      const { ground, ceiling } = shapeAt(i & 15, i >> 4)
      for (let y = ground + 1; y < ceiling; y++) column.set(i, y, i >> 4, y < NETHER.seaLevel ? lava : 0)
    }
    return column
  }
}

module.exports = { BareNether }
