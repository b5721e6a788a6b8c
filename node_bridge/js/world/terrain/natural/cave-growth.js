const { createField } = require('./geography')

/** @import { BlockStates } from '../../data/block-states' */
/** @import { Random } from '../../random' */
/** @import { Column } from '../column' */
/** @import { Spot } from './landscape' */

/** Nothing grows nearer to the surface than this, or down by the lava. */
const [LEAST_COVER, LOWEST] = [12, -52]
const DRIPSTONE_FROM = 0.45
const COBWEBS_FROM = 0.72
const SPIKE_CHANCE = 0.14
const COBWEB_CHANCE = 0.12
/** A spike's blocks from its root, by its length. */
const SPIKES = [['tip'], ['frustum', 'tip'], ['base', 'frustum', 'tip'], ['base', 'middle', 'frustum', 'tip']]

/** Dripstone in the caves under some land, and cobwebs under other land. */
class CaveGrowth {
  /** @param {BlockStates} states @param {Random} random */
  constructor(states, random) {
    this.regions = createField(random)
    this.cobweb = states.id('cobweb')
    this.root = states.id('dripstone_block')
    const [up, down] = ['up', 'down'].map((way) =>
      SPIKES.map((parts) =>
        parts.map((thickness) => states.id('pointed_dripstone', { thickness, vertical_direction: way })),
      ),
    )
    this.spikes = { up, down }
  }

  /** @param {number} x @param {number} z @param {number} ground @returns {number} The top of the biome `dripstone_caves` there. */
  dripstoneUpTo(x, z, ground) {
    return this.regions(x, z, 190) > DRIPSTONE_FROM ? ground - LEAST_COVER : -Infinity
  }

  /** @param {Column} column @param {number} x @param {number} z @param {Spot} spot @param {Random} random */
  grow(column, x, z, { ground }, random) {
    const dripping = this.dripstoneUpTo(x, z, ground) > LOWEST
    if (!dripping && this.regions(x, z, 60) < COBWEBS_FROM) return
    const highest = ground - LEAST_COVER
    for (let y = LOWEST; y < highest; y++) {
      if (column.get(x, y, z) !== 0) continue
      const floor = y - 1
      while (y < highest && column.get(x, y, z) === 0) y++
      // Each of the two may take up to half of the gap.
      const room = Math.min(SPIKES.length, (y - floor - 1) >> 1)
      if (room === 0) continue
      if (floor >= LOWEST) this.#attach(column, x, floor, z, 1, dripping ? room : 0, random)
      if (y < highest) this.#attach(column, x, y, z, -1, dripping ? room : 0, random)
    }
  }

  /**
   * @param {Column} column @param {number} x @param {number} y A cave's floor or roof. @param {number} z
   * @param {number} way 1 for up. @param {number} longest Of a spike; 0 for a cobweb. @param {Random} random
   */
  #attach(column, x, y, z, way, longest, random) {
    if (longest === 0) {
      if (random.chance(COBWEB_CHANCE)) column.set(x, y + way, z, this.cobweb)
      return
    }
    const roll = random.next()
    if (roll < 3 * SPIKE_CHANCE) column.set(x, y, z, this.root)
    if (roll >= SPIKE_CHANCE) return
    const spike = this.spikes[way > 0 ? 'up' : 'down'][random.between(0, longest - 1)]
    for (const [i, state] of spike.entries()) column.set(x, y + way * (i + 1), z, state)
  }
}

module.exports = { CaveGrowth }
