// The signed lines that one client was sent, against which its acknowledgements are checked, as by vanilla's
// LastSeenMessagesValidator.

const WINDOW = 20
const MOST_TRACKED = 4096

/** Java's hash of a list. Only its lowest byte is used, which is the same for signed bytes. @param {Iterable<number>} numbers */
const hash = (numbers) => [...numbers].reduce((sum, number) => (31 * sum + number) & 0xff, 1)

class LastSeen {
  /** The window, and then the lines that it has not reached. @type {({ signature: Buffer, pending: boolean } | null)[]} */
  #lines = Array(WINDOW).fill(null)
  /** @type {Buffer | null} */
  #latest = null

  /** @param {Buffer} signature @returns {boolean} False if the client has fallen too far behind. */
  add(signature) {
    if (!this.#latest?.equals(signature)) this.#lines.push({ signature, pending: true })
    this.#latest = signature
    return this.#lines.length <= MOST_TRACKED
  }

  /** @param {number} count @returns {boolean} Whether so many lines were waiting. */
  advance(count) {
    if (count < 0 || count > this.#lines.length - WINDOW) return false
    this.#lines.splice(0, count)
    return true
  }

  /**
   * @param {number} count
   * @param {Buffer} acknowledged A bit for each line in the window.
   * @param {number} [checksum] From 1.21.5. 0 is not compared.
   * @returns {boolean} Whether the client's account agrees.
   */
  update(count, acknowledged, checksum = 0) {
    const bits = acknowledged.readUIntLE(0, 3)
    if (!this.advance(count) || bits >> WINDOW) return false
    const seen = []
    for (const [index, line] of this.#lines.slice(0, WINDOW).entries()) {
      if ((bits >> index) & 1) {
        if (!line) return false
        line.pending = false
        seen.push(hash(line.signature))
      } else {
        if (line && !line.pending) return false
        this.#lines[index] = null
      }
    }
    return checksum === 0 || (checksum & 0xff) === (hash(seen) || 1)
  }
}

module.exports = { LastSeen }
