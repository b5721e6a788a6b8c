const { MIN_Y } = require('../space')

/** @import { Traits } from '../data/traits' */
/** @import { Column } from './column' */

const UNLIT = new Uint16Array(0)
const sources = new Uint16Array(4096)

/** Where a column's surface, shade and light sources are. Only the low four bits of x and z count. */
class Survey {
  /** The first cell above every block, by `z * 16 + x`. */
  surface = new Int16Array(256)
  /** The lowest cell in direct sunlight. */
  sunlit = new Int16Array(256)
  /** No cell below this is in direct sunlight. */
  lowestSunlit = Infinity
  /** By section, once asked for. @type {Map<number, Uint16Array>} */
  #glowing = new Map()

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
    if (glow[before] !== glow[this.column.get(x, y, z)]) this.#glowing.delete((y - MIN_Y) >> 4)
  }

  /** @param {number} index Of a section. @returns {Uint16Array} Its light sources, as hex digits: strength, y, z, x. */
  glowing(index) {
    let found = this.#glowing.get(index)
    if (found) return found
    const { glow } = this.traits
    const section = this.column.sections[index]
    if (typeof section !== 'number') found = sourcesIn(section, glow)
    else found = glow[section] > 0 ? sourcesIn(new Uint16Array(4096).fill(section), glow) : UNLIT
    this.#glowing.set(index, found)
    return found
  }
}

/** @param {Uint16Array} section @param {Uint8Array} glow By state. */
function sourcesIn(section, glow) {
  let count = 0
  for (let i = 0; i < 4096; i++) {
    const strength = glow[section[i]]
    sources[count] = (strength << 12) | i
    count += Math.sign(strength)
  }
  return count > 0 ? sources.slice(0, count) : UNLIT
}

module.exports = { Survey }
