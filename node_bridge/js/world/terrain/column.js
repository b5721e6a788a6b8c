const { MAX_Y, MIN_Y } = require('../space')

const SECTIONS = (MAX_Y + 1 - MIN_Y) / 16

/** @param {number} x @param {number} y @param {number} z */
const indexOf = (x, y, z) => ((y & 15) << 8) | ((z & 15) << 4) | (x & 15)

/** A biome fills a cell of 4 by 4 by 4 blocks. @param {number} x @param {number} y @param {number} z */
const biomeIndexOf = (x, y, z) => ((y & 12) << 2) | (z & 12) | ((x & 12) >> 2)

/** The blocks and biomes of one chunk. Only the low four bits of x and z count. */
class Column {
  /** From the bottom up; a number stands for a section full of that state. @type {(number | Uint16Array)[]} */
  sections = new Array(SECTIONS).fill(0)
  /**
   * For each section, one name or 64 by `y * 16 + z * 4 + x`. Sections and copies may share a list, so none is changed.
   * @type {(string | readonly string[])[]}
   */
  biomes = new Array(SECTIONS).fill('plains')
  /** The chunk packet, until a block changes. @type {Buffer | null} */
  frame = null

  /** @param {number} x @param {number} y @param {number} z @returns {number} */
  get(x, y, z) {
    const section = this.sections[(y - MIN_Y) >> 4]
    return typeof section === 'number' ? section : section[indexOf(x, y, z)]
  }

  /** @param {number} x @param {number} y @param {number} z @param {number} state */
  set(x, y, z, state) {
    const index = (y - MIN_Y) >> 4
    let section = this.sections[index]
    if (typeof section === 'number') {
      section = new Uint16Array(4096).fill(section)
      this.sections[index] = section
    }
    section[indexOf(x, y, z)] = state
    this.frame = null
  }

  /** Fills whole layers, both ends included. @param {number} low @param {number} high @param {number} state */
  fill(low, high, state) {
    for (let y = low; y <= high; ) {
      const index = (y - MIN_Y) >> 4
      if ((y & 15) === 0 && y + 15 <= high) {
        this.sections[index] = state
        y += 16
      } else {
        this.set(0, y, 0, state)
        const section = /** @type {Uint16Array} */ (this.sections[index])
        section.fill(state, indexOf(0, y, 0), indexOf(15, y, 15) + 1)
        y++
      }
    }
  }

  /** @param {number} x @param {number} y @param {number} z @returns {string} Without `minecraft:`. */
  biomeAt(x, y, z) {
    const names = this.biomes[(y - MIN_Y) >> 4]
    return typeof names === 'string' ? names : names[biomeIndexOf(x, y, z)]
  }

  /** Names the biome of the cell that holds this block. @param {number} x @param {number} y @param {number} z @param {string} name */
  setBiome(x, y, z, name) {
    if (this.biomeAt(x, y, z) === name) return
    const before = this.biomes[(y - MIN_Y) >> 4]
    const names = typeof before === 'string' ? new Array(64).fill(before) : [...before]
    names[biomeIndexOf(x, y, z)] = name
    this.biomes[(y - MIN_Y) >> 4] = names
    this.frame = null
  }

  /** @returns {Column} */
  copy() {
    const copy = new Column()
    copy.sections = this.sections.map((section) => (typeof section === 'number' ? section : section.slice()))
    copy.biomes = [...this.biomes]
    return copy
  }
}

module.exports = { Column, indexOf }
