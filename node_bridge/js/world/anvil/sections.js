// A saved chunk's blocks and biomes, as a column.
const { MIN_Y } = require('../space')
const { Column } = require('../terrain/column')
const { blockFor, plainName } = require('./names')

/** @import { Version } from '../data/version' */
/** @import { Pos } from '../space' */

/**
 * @typedef {object} Decoded
 * @property {Column} column
 * @property {Pos[]} notable The cells whose blocks were asked for.
 * @property {{ name: string, standIn: string, count: number }[]} unknownBlocks
 * @property {string[]} unknownBiomes
 */

const BLOCKS = 4096
const BIOMES = 64
const LEAST_BLOCK_BITS = 4

/**
 * Indices fill each long from its low end, and none is split between two longs.
 * @param {{ palette: unknown[], data?: number[][] }} packed @param {number} count @param {number} leastBits
 */
function indicesOf({ palette, data = [] }, count, leastBits) {
  const indices = new Uint16Array(count)
  if (palette.length === 1) return indices
  const bits = Math.max(leastBits, 32 - Math.clz32(palette.length - 1))
  const perLong = Math.floor(64 / bits)
  if (data.length !== Math.ceil(count / perLong)) throw new Error('a section does not match its palette')
  const mask = (1 << bits) - 1
  for (let long = 0, i = 0; i < count; long++) {
    let [high, low] = [data[long][0], data[long][1]]
    for (let left = perLong; left > 0 && i < count; left--) {
      if ((low & mask) >= palette.length) throw new Error('a section does not match its palette')
      indices[i++] = low & mask
      low = (low >>> bits) | (high << (32 - bits))
      high >>>= bits
    }
  }
  return indices
}

/** @param {Version} version @param {any} tag @param {(state: number) => boolean} isNotable @returns {Decoded} */
function decodeSections(version, tag, isNotable) {
  /** @type {Decoded} */
  const decoded = { column: new Column(), notable: [], unknownBlocks: [], unknownBiomes: [] }
  const { column } = decoded
  for (const { Y, block_states: packed, biomes } of tag.sections) {
    const index = Y - MIN_Y / 16
    // Light is kept for one more section at each end.
    if (!packed || !(index in column.sections)) continue
    /** @type {ReturnType<typeof blockFor>[]} */
    const palette = packed.palette.map((/** @type {any} */ entry) => blockFor(version, entry))
    const indices = indicesOf(packed, BLOCKS, LEAST_BLOCK_BITS)
    for (const [entry, { state, unknown }] of palette.entries()) {
      if (!unknown && !isNotable(state)) continue
      const cells = []
      for (let i = indices.indexOf(entry); i >= 0; i = indices.indexOf(entry, i + 1)) cells.push(i)
      if (unknown)
        decoded.unknownBlocks.push({ name: unknown, standIn: version.states.name(state), count: cells.length })
      for (const i of isNotable(state) ? cells : []) {
        decoded.notable.push({ x: tag.xPos * 16 + (i & 15), y: Y * 16 + (i >> 8), z: tag.zPos * 16 + ((i >> 4) & 15) })
      }
    }
    const states = palette.map(({ state }) => state)
    if (states.length > 1) for (let i = 0; i < BLOCKS; i++) indices[i] = states[indices[i]]
    column.sections[index] = states.length > 1 ? indices : states[0]
    if (biomes) column.biomes[index] = biomesOf(version, biomes, decoded.unknownBiomes)
  }
  return decoded
}

/** @param {Version} version @param {{ palette: string[] }} packed @param {string[]} unknown Is added to. */
function biomesOf(version, packed, unknown) {
  const names = packed.palette.map(plainName).map((name) => {
    if (Object.hasOwn(version.data.biomesByName, name)) return name
    if (!unknown.includes(name)) unknown.push(name)
    return 'plains'
  })
  const indices = indicesOf(packed, BIOMES, 1)
  return names.length === 1 ? names[0] : Array.from(indices, (entry) => names[entry])
}

module.exports = { decodeSections }
