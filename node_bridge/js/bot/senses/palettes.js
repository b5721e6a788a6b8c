// Looks for block states in a chunk section as it is packed: first in its palette, then in whole words.
// A section without a palette is all one block, or holds too many kinds for one.

/**
 * One of prismarine-chunk's three containers.
 * @typedef {object} Container
 * @property {number[]} [palette]
 * @property {number} value
 * @property {{data: Uint32Array, bitsPerValue: number, valuesPerLong: number, valueMask: number}} [data]
 * @property {(index: number) => number} get
 */
/** @typedef {(stateId: number) => boolean} Wanted */

/** By place in the palette. */
const matches = new Uint8Array(256)

/** @param {Container} container @param {Wanted} wanted */
function mayHold({ palette, data, value }, wanted) {
  return palette ? palette.some(wanted) : data !== undefined || wanted(value)
}

/** Where the wanted states are, from one index up to another. @param {Container} container @param {Wanted} wanted @param {number} from @param {number} to */
function indicesOf(container, wanted, from, to) {
  /** @type {number[]} */
  const indices = []
  if (!mayHold(container, wanted)) return indices
  const { palette, data } = container
  if (!palette || !data || palette.length > matches.length) {
    for (let index = from; index < to; index++) if (wanted(container.get(index))) indices.push(index)
    return indices
  }
  for (let place = 0; place < palette.length; place++) matches[place] = Number(wanted(palette[place]))
  const { data: words, bitsPerValue, valuesPerLong, valueMask } = data
  for (let long = Math.floor(from / valuesPerLong); long * valuesPerLong < to; long++) {
    let low = words[2 * long] | 0
    let high = words[2 * long + 1] | 0
    for (let index = long * valuesPerLong, end = index + valuesPerLong; index < end; index++) {
      if (matches[low & valueMask] && index >= from && index < to) indices.push(index)
      low = (low >>> bitsPerValue) | (high << (32 - bitsPerValue))
      high >>>= bitsPerValue
    }
  }
  return indices
}

module.exports = { indicesOf, mayHold }
