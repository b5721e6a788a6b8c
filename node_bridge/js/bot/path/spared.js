// The boxes in which a body digs nothing. A colony's grow to thousands, so Python sends only what has changed.

/** @typedef {number[][]} Box */

class Spared {
  /** @type {Map<string, Box>} */
  #boxes = new Map()

  /** @param {{added: Box[], removed: Box[]}} change @returns {Box[]} all of them */
  after({ added, removed }) {
    for (const box of removed) this.#boxes.delete(String(box))
    for (const box of added) this.#boxes.set(String(box), box)
    return [...this.#boxes.values()]
  }

  /** Whether the colony set the block down: each such block is a box of its own. @param {number[]} cell */
  isPlaced(cell) {
    return this.#boxes.has(String([cell, cell]))
  }
}

module.exports = { Spared }
