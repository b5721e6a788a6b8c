/** @param {number} value @returns {number} */
function scramble(value) {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b)
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35)
  return (bits ^ (bits >>> 16)) >>> 0
}

/** A seeded generator. The same keys always give the same stream. */
class Random {
  /** @param {...number} keys Integers: a seed, then whatever sets this stream apart. */
  constructor(...keys) {
    this.state = 0x2545f491
    for (const key of keys) this.state = scramble(scramble(this.state ^ key) + Math.floor(key / 2 ** 32) + 1)
  }

  /** @returns {number} From 0 up to, but not including, 1. */
  next() {
    this.state = (this.state + 0x9e3779b9) | 0
    return scramble(this.state) / 2 ** 32
  }

  /** @param {number} low @param {number} high @returns {number} An integer; both ends can come up. */
  between(low, high) {
    return low + Math.floor(this.next() * (high - low + 1))
  }

  /** @param {number} reach @returns {number} Uniform within `reach` of 0. */
  around(reach) {
    return (this.next() * 2 - 1) * reach
  }

  /** @param {number} probability */
  chance(probability) {
    return this.next() < probability
  }

  /** @template T @param {readonly (readonly [T, number])[]} choices Values with their weights. @returns {T} */
  weighted(choices) {
    let roll = this.next() * choices.reduce((sum, [, weight]) => sum + weight, 0)
    for (const [value, weight] of choices) {
      roll -= weight
      if (roll < 0) return value
    }
    return choices[0][0]
  }

  uuid() {
    const bytes = Buffer.alloc(16)
    for (let i = 0; i < 16; i += 4) bytes.writeUInt32BE(this.next() * 2 ** 32, i)
    return formatUuid(bytes, 4)
  }
}

/** @param {Buffer} bytes Sixteen; the version and variant bits are overwritten. @param {number} version */
function formatUuid(bytes, version) {
  bytes[6] = (bytes[6] & 0x0f) | (version << 4)
  bytes[8] = (bytes[8] & 0x3f) | 0x80
  return bytes.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
}

module.exports = { Random, formatUuid }
