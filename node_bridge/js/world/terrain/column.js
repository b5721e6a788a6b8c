const { MAX_Y, MIN_Y } = require('../space')

const SECTIONS = (MAX_Y + 1 - MIN_Y) / 16

/** @param {number} x @param {number} y @param {number} z */
const indexOf = (x, y, z) => ((y & 15) << 8) | ((z & 15) << 4) | (x & 15)

/** The blocks of one chunk. Only the low four bits of x and z count. */
class Column {
  /** From the bottom up; a number stands for a section full of that state. @type {(number | Uint16Array)[]} */
  sections = new Array(SECTIONS).fill(0)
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

  /** @returns {Column} */
  copy() {
    const copy = new Column()
    copy.sections = this.sections.map((section) => (typeof section === 'number' ? section : section.slice()))
    return copy
  }
}

module.exports = { Column, indexOf }
