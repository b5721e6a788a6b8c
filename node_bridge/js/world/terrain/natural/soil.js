const { SEA_LEVEL } = require('../relief')
const { createField } = require('./geography')

/** @import { BlockStates } from '../../data/block-states' */
/** @import { Random } from '../../random' */
/** @import { Column } from '../column' */
/** @import { Biome } from './biomes' */
/** @import { Spot } from './landscape' */

/** How many blocks the three layers of a soil take. */
const SOIL_DEPTH = 7
/** A drop of this many blocks to a neighbour makes a cliff. */
const CLIFF = 3
const BANDS_FROM = SEA_LEVEL - 4
const RED_SAND_UP_TO = 78
const BAND_COLOURS = ['orange', 'orange', 'yellow', 'brown', 'red', 'white', 'light_gray']
/** What takes the place of a falling block that a cave has left hanging. */
const SET_HARD = { sand: 'sandstone', red_sand: 'red_sandstone', gravel: 'stone' }

/** @type {Biome['soil']} */
const STONE = ['stone', 'stone', 'stone']

/** What lies between the rock and the air. */
class Soil {
  /** @param {BlockStates} states @param {(name: string) => number} id @param {Random} random */
  constructor(states, id, random) {
    this.id = id
    this.patches = createField(random)
    this.setHard = new Map(Object.entries(SET_HARD).map(([loose, hard]) => [states.id(loose), states.id(hard)]))
    /** Terracotta, by height. @type {number[]} */
    this.bands = []
    while (this.bands.length < 64) {
      const colour = id(`${BAND_COLOURS[random.between(0, BAND_COLOURS.length - 1)]}_terracotta`)
      this.bands.push(
        ...Array(random.between(1, 3)).fill(id('terracotta')),
        ...Array(random.between(1, 2)).fill(colour),
      )
    }
  }

  /** @param {number} x @param {number} z @param {Spot} spot @param {number} drop @returns {Biome['soil']} */
  #layersAt(x, z, { biome, ground, top, bare }, drop) {
    if (bare || (biome.mountain && drop >= CLIFF)) return STONE
    const patch = this.patches(x, z, biome.name === 'windswept_hills' ? 52 : 19)
    if (biome.name === 'swamp' && patch > 0.3) return ['mud', 'mud', 'dirt']
    if (top > ground) {
      if (patch < -0.7 && top - ground < 7) return ['clay', 'dirt', 'stone']
      const bed = patch > 0.55 ? 'gravel' : biome.bed
      return [bed, bed === 'gravel' ? 'stone' : bed, bed === 'sand' ? 'sandstone' : 'stone']
    }
    if ((biome.name === 'grove' || biome.name === 'snowy_slopes') && patch > 0.6) {
      return ['powder_snow', patch > 0.75 ? 'powder_snow' : 'snow_block', 'stone']
    }
    if (biome.name === 'windswept_hills' && Math.abs(patch) > 0.5)
      return patch > 0 ? STONE : ['gravel', 'stone', 'stone']
    if (biome.soil[0] === 'podzol' && patch > 0.25)
      return [patch > 0.6 ? 'coarse_dirt' : 'grass_block', 'dirt', 'stone']
    return biome.soil
  }

  /**
   * Builds one stack of blocks up from the rock, and floods it.
   * @param {Column} column @param {number} x @param {number} z @param {Spot} spot @param {number} drop To its lowest neighbour.
   */
  cover(column, x, z, spot, drop) {
    const { id, bands } = this
    const { biome, ground, top } = spot
    const layers = this.#layersAt(x, z, spot, drop)
    const [under, deep, stone] = [id(layers[1]), id(layers[2]), id('stone')]
    for (let y = ground - 1; column.get(x, y, z) === 0; y--) {
      column.set(x, y, z, y >= ground - 3 ? under : y > ground - SOIL_DEPTH ? deep : stone)
    }
    column.set(x, ground, z, id(layers[0]))
    if (biome.banded) {
      const covered = !spot.bare && drop < CLIFF && (ground <= RED_SAND_UP_TO || biome.treesPerChunk > 0)
      for (let y = covered ? ground - 1 : ground; y >= BANDS_FROM; y--) column.set(x, y, z, bands[y & 63])
    }
    for (let y = ground + 1; y <= top; y++) column.set(x, y, z, id(spot.lava ? 'lava' : 'water'))
  }

  /** Gives a roof to a cave that was cut under sand or gravel. @param {Column} column @param {number} x @param {number} z @param {number} ground */
  shore(column, x, z, ground) {
    for (let y = ground - SOIL_DEPTH; y < ground; y++) {
      const hard = column.get(x, y, z) === 0 && this.setHard.get(column.get(x, y + 1, z))
      if (hard) column.set(x, y + 1, z, hard)
    }
  }
}

module.exports = { SOIL_DEPTH, Soil }
