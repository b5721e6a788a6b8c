const { MIN_Y } = require('../space')

/** @import { Traits } from '../data/traits' */
/** @import { Column } from './column' */

/** Where a column's surface, shade and light sources are. Only the low four bits of x and z count. */
class Survey {
  /** The first cell above every block, by `z * 16 + x`. */
  surface = new Int16Array(256)
  /** The lowest cell in direct sunlight. */
  sunlit = new Int16Array(256)
  /** No cell below this is in direct sunlight. */
  lowestSunlit = Infinity
  /** By section, once asked for. @type {(number[] | undefined)[]} */
  #glowing = []

  /** @param {Traits} traits @param {Column} column */
  constructor(traits, column) {
    this.traits = traits
    this.column = column
    let filled = column.sections.length
    while (filled > 0 && column.sections[filled - 1] === 0) filled--
    for (let i = 0; i < 256; i++) this.#sound(i & 15, MIN_Y + filled * 16, i >> 4)
  }

  /** @param {number} x @param {number} from Only air is here and above. @param {number} z */
  #sound(x, from, z) {
    const { column, traits } = this
    let y = from
    while (y > MIN_Y && column.get(x, y - 1, z) === 0) y--
    this.surface[z * 16 + x] = y
    while (y > MIN_Y && !traits.shades(column.get(x, y - 1, z))) y--
    this.sunlit[z * 16 + x] = y
    this.lowestSunlit = Math.min(this.lowestSunlit, y)
  }

  /** Takes in a changed block. @param {number} x @param {number} y @param {number} z @param {number} before */
  revise(x, y, z, before) {
    const { glow } = this.traits
    this.#sound(x & 15, Math.max(y + 1, this.surface[(z & 15) * 16 + (x & 15)]), z & 15)
    if (glow[before] !== glow[this.column.get(x, y, z)]) this.#glowing[(y - MIN_Y) >> 4] = undefined
  }

  /** @param {number} index Of a section. @returns {number[]} Its light sources, as hex digits: strength, y, z, x. */
  glowing(index) {
    let found = this.#glowing[index]
    if (found) return found
    found = []
    const { glow } = this.traits
    const section = this.column.sections[index]
    if (typeof section !== 'number' || glow[section] > 0) {
      for (let i = 0; i < 4096; i++) {
        const strength = glow[typeof section === 'number' ? section : section[i]]
        if (strength > 0) found.push((strength << 12) | i)
      }
    }
    this.#glowing[index] = found
    return found
  }
}

module.exports = { Survey }
