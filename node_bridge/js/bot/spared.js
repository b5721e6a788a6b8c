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
}

module.exports = { Spared }
