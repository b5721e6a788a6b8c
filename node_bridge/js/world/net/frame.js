/** @param {Buffer} buffer @param {number} value @param {number} offset @returns {number} The offset after it. */
function writeVarInt(buffer, value, offset) {
  let rest = value
  let at = offset
  for (; rest > 0x7f; rest >>>= 7) buffer[at++] = (rest & 0x7f) | 0x80
  buffer[at] = rest
  return at + 1
}

/** @param {number} value Under 2 ** 21. */
const varIntSize = (value) => (value < 1 << 7 ? 1 : value < 1 << 14 ? 2 : 3)

/**
 * @param {Buffer} bytes
 * @param {number} offset
 * @returns {{ start: number, end: number } | null} Where the body lies, or null until all of it has arrived.
 */
function findFrame(bytes, offset) {
  let length = 0
  for (let i = 0; i < 3; i++) {
    if (offset + i >= bytes.length) return null
    length |= (bytes[offset + i] & 0x7f) << (7 * i)
    const start = offset + i + 1
    if (bytes[offset + i] < 0x80) return start + length <= bytes.length ? { start, end: start + length } : null
  }
  throw new Error('length wider than 21-bit')
}

module.exports = { findFrame, varIntSize, writeVarInt }
