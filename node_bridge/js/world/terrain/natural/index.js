const { Random } = require('../../random')
const { MIN_Y } = require('../../space')
const { Caves } = require('../caves')
const { SEA_LEVEL } = require('../relief')
const { layRock } = require('../rock')
const { findWorldSpawn } = require('../spawn-point')
const { Veins } = require('../veins')
const { CaveGrowth } = require('./cave-growth')
const { Forest } = require('./forest')
const { AROUND, Landscape } = require('./landscape')
const { Plants } = require('./plants')
const { SOIL_DEPTH, Soil } = require('./soil')
const { STREAM } = require('./streams')

/** @import { BlockStates } from '../../data/block-states' */
/** @import { Column } from '../column' */
/** @import { Spot } from './landscape' */

const CAVE_ROOF = 6
/** Vanilla's figures for the ore that only high ground, mountains and badlands have. */
const HIGH_VEINS = [
  { block: 'coal_ore', tries: 30, low: 136, high: 319, size: 17 },
  { block: 'iron_ore', tries: 90, low: 80, high: 384, size: 9, peaked: true },
]
const MOUNTAIN_VEINS = [{ block: 'emerald_ore', tries: 100, low: -16, high: 480, size: 3, peaked: true }]
const BADLANDS_VEINS = [{ block: 'gold_ore', tries: 50, low: 32, high: 256, size: 9 }]

/** Seas, rivers, mountains and the biomes between them, over caves and ore. */
class Natural {
  /** @param {BlockStates} states @param {number} seed */
  constructor(states, seed) {
    /** @type {Record<string, number>} */
    const ids = {}
    /** @param {string} name */
    const id = (name) => (ids[name] ??= states.id(name))
    this.states = states
    this.seed = seed
    this.landscape = new Landscape(seed)
    this.soil = new Soil(states, id, new Random(seed, STREAM.soil))
    this.caves = new Caves(new Random(seed, STREAM.caves), id('lava'))
    this.caveGrowth = new CaveGrowth(states, new Random(seed, STREAM.cavities))
    this.veins = {
      usual: new Veins(states),
      high: new Veins(states, HIGH_VEINS),
      mountain: new Veins(states, MOUNTAIN_VEINS),
      badlands: new Veins(states, BADLANDS_VEINS),
    }
    this.forest = new Forest(states, this.landscape, seed)
    this.plants = new Plants(states, id, this.landscape, new Random(seed, STREAM.plants))
    this.spawn = findWorldSpawn(states, this, (x, z) => this.landscape.geography.spawnMisfit(x, z))
  }

  /** @param {number} x @param {number} z */
  groundAt(x, z) {
    return this.landscape.at(x, z).ground
  }

  /** @param {number} chunkX @param {number} chunkZ @returns {Column} */
  generate(chunkX, chunkZ) {
    const [west, north] = [chunkX * 16, chunkZ * 16]
    const random = new Random(this.seed, STREAM.rock, chunkX, chunkZ)
    const spots = Array.from({ length: 256 }, (_, i) => this.landscape.at(west + (i & 15), north + (i >> 4)))
    const heights = spots.map(({ ground }) => ground)
    const top = Math.max(...heights)
    const column = layRock(this.states, Math.min(...heights) - SOIL_DEPTH, Math.max(top, SEA_LEVEL), random)

    const ceiling = new Int16Array(256).map((_, i) => this.#cover(column, west + (i & 15), north + (i >> 4), spots[i]))
    this.caves.carve(column, west, north, ceiling)
    this.#placeOre(column, top, spots[8 * 16 + 8], random)
    spots.forEach((spot, i) => {
      const [x, z] = [west + (i & 15), north + (i >> 4)]
      this.soil.shore(column, x, z, spot.ground)
      this.caveGrowth.grow(column, x, z, spot, random)
    })
    this.forest.plant(column, west, north, random)
    this.plants.sow(column, west, north, spots, random)
    this.#nameBiomes(column, west, north)
    return column
  }

  /** @param {Column} column @param {number} x @param {number} z @param {Spot} spot @returns {number} The highest cell there that a cave may take. */
  #cover(column, x, z, spot) {
    let lowest = spot.ground
    let ceiling = spot.open ? spot.ground : spot.ground - CAVE_ROOF
    for (let i = 0; i < AROUND.length; i++) {
      const { ground, top } = this.landscape.at(x + AROUND[i][0], z + AROUND[i][1])
      lowest = Math.min(lowest, ground)
      // Generated water and lava never move until they are disturbed, so no cave may touch them.
      if (top > ground) ceiling = Math.min(ceiling, ground - 2)
    }
    this.soil.cover(column, x, z, spot, spot.ground - lowest)
    return ceiling
  }

  /** @param {Column} column @param {number} top @param {Spot} middle @param {Random} random */
  #placeOre(column, top, { biome }, random) {
    const { veins } = this
    veins.usual.place(column, top, random)
    if (top >= HIGH_VEINS[1].low) veins.high.place(column, top, random)
    if (biome.mountain) veins.mountain.place(column, top, random)
    if (biome.banded) veins.badlands.place(column, top, random)
  }

  /** @param {Column} column @param {number} west @param {number} north */
  #nameBiomes(column, west, north) {
    const stacks = Array.from({ length: 16 }, (_, i) => {
      const [x, z] = [west + (i & 3) * 4 + 2, north + (i & 12) + 2]
      const { biome, ground } = this.landscape.at(x, z)
      return { name: biome.name, cavesUpTo: this.caveGrowth.dripstoneUpTo(x, z, ground) }
    })
    /** @param {number} bottom */
    const sectionFrom = (bottom) => {
      const names = []
      for (let i = 0; i < 64; i++) {
        const { name, cavesUpTo } = stacks[i & 15]
        names.push(bottom + (i >> 4) * 4 < cavesUpTo ? 'dripstone_caves' : name)
      }
      return new Set(names).size === 1 ? names[0] : names
    }
    const cavesUpTo = Math.max(...stacks.map((stack) => stack.cavesUpTo))
    const aboveCaves = sectionFrom(Infinity)
    column.biomes = column.biomes.map((_, i) => (MIN_Y + i * 16 < cavesUpTo ? sectionFrom(MIN_Y + i * 16) : aboveCaves))
  }
}

module.exports = { Natural }
