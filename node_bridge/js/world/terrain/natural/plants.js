const { SEA_LEVEL } = require('../relief')
const { createField } = require('./geography')
const { AROUND } = require('./landscape')

/** @import { BlockStates } from '../../data/block-states' */
/** @import { Random } from '../../random' */
/** @import { Column } from '../column' */
/** @import { Landscape, Spot } from './landscape' */

const EARTH = ['grass_block', 'podzol', 'coarse_dirt', 'dirt', 'mud']
const SAND = ['sand', 'red_sand']
/** What a plant grows on, if not `EARTH`. @type {Record<string, string[]>} */
const ROOTS_IN = {
  cactus: SAND,
  dead_bush: [...EARTH, ...SAND, 'terracotta'],
  sugar_cane: [...EARTH, ...SAND],
  pumpkin: ['grass_block'],
  melon: ['grass_block'],
}
const PATCH_TRIES = 14
/** The share of chunks whose banks have sugar cane, and of those banks. */
const [CANE_CHUNKS, CANE_SHARE] = [0.25, 0.2]
const MAGMA_FROM_DEPTH = 12
const TALLEST_TREE = 32

/** @param {[string, number][]} shares @param {Random} random @returns {string | undefined} */
function pick(shares, random) {
  let roll = random.next()
  for (let i = 0; i < shares.length; i++) {
    roll -= shares[i][1]
    if (roll < 0) return shares[i][0]
  }
}

/** What grows on the ground and in the water, and the snow and ice over it. */
class Plants {
  /** @param {BlockStates} states @param {(name: string) => number} id @param {Landscape} landscape @param {Random} random */
  constructor(states, id, landscape, random) {
    this.states = states
    this.id = id
    this.landscape = landscape
    this.patches = createField(random)
    this.berries = states.id('sweet_berry_bush', { age: '3' })
    this.snowy = new Map(['grass_block', 'podzol'].map((name) => [id(name), states.id(name, { snowy: 'true' })]))
  }

  /** @param {Column} column @param {number} west @param {number} north @param {Spot[]} spots By `z * 16 + x`. @param {Random} random */
  sow(column, west, north, spots, random) {
    for (const [name, chance] of spots[8 * 16 + 8].biome.patches) {
      if (random.chance(chance)) this.#sowPatch(column, name, spots, random)
    }
    const caneShare = random.chance(CANE_CHUNKS) ? CANE_SHARE : 0
    for (let i = 0; i < 256; i++) {
      const spot = spots[i]
      const x = west + (i & 15)
      const z = north + (i >> 4)
      if (spot.lava) continue
      if (spot.top > spot.ground) this.#sowWater(column, x, z, spot, random)
      else if (spot.ground === SEA_LEVEL - 1 && random.chance(caneShare) && this.#isBank(x, z))
        this.#grow(column, 'sugar_cane', x, spot.ground, z, random.between(2, 4))
      else {
        const name = pick(spot.biome.plants, random)
        if (name) this.#grow(column, name, x, spot.ground, z, name === 'cactus' ? random.between(1, 3) : 1)
      }
      if (spot.biome.frozen) this.#freeze(column, x, z, spot)
    }
  }

  /** @param {Column} column @param {string} name @param {Spot[]} spots @param {Random} random */
  #sowPatch(column, name, spots, random) {
    const [centreX, centreZ] = [random.between(4, 11), random.between(4, 11)]
    for (let tries = 0; tries < PATCH_TRIES; tries++) {
      const [x, z] = [centreX + random.between(-4, 4), centreZ + random.between(-4, 4)]
      this.#grow(column, name, x, spots[z * 16 + x].ground, z, 1)
    }
  }

  /** Whether open water is beside it. @param {number} x @param {number} z */
  #isBank(x, z) {
    return AROUND.some(([dx, dz]) => {
      const { ground, top, biome } = this.landscape.at(x + dx, z + dz)
      // In water one block deep a tree may stand.
      return top === SEA_LEVEL - 1 && !biome.frozen && top - ground > (biome.name === 'swamp' ? 1 : 0)
    })
  }

  /** As far as it has soil and room. @param {Column} column @param {string} name @param {number} x @param {number} ground @param {number} z @param {number} height */
  #grow(column, name, x, ground, z, height) {
    if (!(ROOTS_IN[name] ?? EARTH).includes(this.states.name(column.get(x, ground, z)))) return
    for (let y = ground + 1; y <= ground + height && column.get(x, y, z) === 0; y++) {
      if (name === 'cactus' && !standsFree(column, x, y, z)) return
      column.set(x, y, z, name === 'sweet_berry_bush' ? this.berries : this.id(name))
      if (name === 'pumpkin' || name === 'melon') column.set(x, ground, z, this.id('dirt'))
    }
  }

  /** @param {Column} column @param {number} x @param {number} z @param {Spot} spot @param {Random} random */
  #sowWater(column, x, z, { ground, top, biome }, random) {
    const { id } = this
    if (column.get(x, top, z) !== id('water')) return
    if (top - ground >= MAGMA_FROM_DEPTH && !biome.frozen && this.patches(x, z, 23) > 0.9 && random.chance(0.4)) {
      column.set(x, ground, z, id('magma_block'))
      for (let y = ground + 1; y <= top; y++) column.set(x, y, z, id('bubble_column'))
      return
    }
    const name = pick(biome.waterPlants, random)
    if (name === 'lily_pad' && column.get(x, top + 1, z) === 0) column.set(x, top + 1, z, id(name))
    if (name === 'seagrass' && top - ground > 1) column.set(x, ground + 1, z, id(name))
    if (name === 'kelp' && top - ground > 3 && this.patches(x, z, 80) > 0) {
      const tip = Math.min(top - 1, ground + random.between(2, 11))
      for (let y = ground + 1; y <= tip; y++) column.set(x, y, z, id(y < tip ? 'kelp_plant' : 'kelp'))
    }
  }

  /** Snow lies on the highest block, a tree's too. @param {Column} column @param {number} x @param {number} z @param {Spot} spot */
  #freeze(column, x, z, { top, biome }) {
    const { id, states } = this
    let y = top + TALLEST_TREE
    while (column.get(x, y, z) === 0) y--
    const highest = column.get(x, y, z)
    const thawed = biome.name === 'frozen_ocean' && this.patches(x, z, 45) > 0.25
    if (column.get(x, top, z) === id('water') && !thawed) column.set(x, top, z, id('ice'))
    if (y < top || !states.isCube(highest) || highest === id('packed_ice') || highest === id('powder_snow')) return
    column.set(x, y + 1, z, id('snow'))
    column.set(x, y, z, this.snowy.get(highest) ?? highest)
  }
}

/** A cactus breaks beside any solid block, so it keeps off the chunk's edge too. @param {Column} column @param {number} x @param {number} y @param {number} z */
function standsFree(column, x, y, z) {
  return (x & 15) % 15 > 0 && (z & 15) % 15 > 0 && AROUND.every(([dx, dz]) => column.get(x + dx, y, z + dz) === 0)
}

module.exports = { Plants }
