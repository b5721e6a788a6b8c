const { OVERWORLD } = require('../dimensions')
const { findFrame, writeVarInt } = require('../net/frame')
const { MIN_Y } = require('../space')

/** @import { Version } from '../data/version' */
/** @import { Dimension } from '../dimensions' */
/** @import { Column } from './column' */

const FULL_LIGHT = Buffer.alloc(2048, 0xff)
const MAX_PALETTE_BITS = 8
const MAX_SECTION_BYTES = 8300
const MAX_BIOME_PALETTE_BITS = 3
const MAX_BIOME_BYTES = 80

/** Each cell's place in the palette of the section being written. */
const indices = new Uint16Array(4096)
/** One more than each state's place there; all 0 between sections. */
const places = new Uint16Array(2 ** 16)

/** One value throughout. From 1.21.5 the length of the data is left out. @param {Buffer} out @param {number} offset @param {number} value @param {Version} version */
function writeUniform(out, offset, value, version) {
  const end = writeVarInt(out, value, out.writeUInt8(0, offset))
  return version.since('1.21.5') ? end : writeVarInt(out, 0, end)
}

/** Kelp and waterlogged blocks count too. @param {Version} version @param {number | Uint16Array} section */
function countFluids({ states }, section) {
  const { fluid } = states.traits
  if (typeof section === 'number') return fluid[section] ? 4096 : 0
  let count = 0
  for (let i = 0; i < 4096; i++) if (fluid[section[i]]) count++
  return count
}

/**
 * @param {Buffer} out
 * @param {number} offset
 * @param {number | Uint16Array} section
 * @param {Version} version
 * @returns {{ end: number, filled: number }} `filled` counts the cells that are not air.
 */
function writeBlocks(out, offset, section, version) {
  const start = version.since('26.1') ? out.writeInt16BE(countFluids(version, section), offset + 2) : offset + 2
  if (typeof section === 'number') {
    const filled = section === 0 ? 0 : 4096
    out.writeInt16BE(filled, offset)
    return { end: writeUniform(out, start, section, version), filled }
  }

  /** @type {number[]} */
  const palette = []
  const filled = indexCells(section, palette)
  const direct = palette.length > 1 << MAX_PALETTE_BITS
  const bits = Math.max(4, Math.ceil(Math.log2(direct ? version.states.shapes.length : palette.length)))
  const values = direct ? section : indices

  out.writeInt16BE(filled, offset)
  let at = out.writeUInt8(bits, start)
  if (!direct) for (const entry of [palette.length, ...palette]) at = writeVarInt(out, entry, at)
  if (!version.since('1.21.5')) at = writeVarInt(out, Math.ceil(4096 / Math.floor(64 / bits)), at)
  return { end: bits === 4 ? packNibbles(out, at, values) : pack(out, at, values, bits), filled }
}

/** Fills `indices`. @param {Uint16Array} section @param {number[]} palette Filled too. @returns {number} The cells that are not air. */
function indexCells(section, palette) {
  let filled = 0
  for (let i = 0; i < 4096; i++) {
    const state = section[i]
    if (places[state] === 0) places[state] = palette.push(state)
    indices[i] = places[state] - 1
    if (state !== 0) filled++
  }
  for (const state of palette) places[state] = 0
  return filled
}

/** Nearly every section has at most 16 states. @param {Buffer} out @param {number} offset @param {Uint16Array} values */
function packNibbles(out, offset, values) {
  // The longs are big-endian, and fill from the low end.
  for (let byte = 0; byte < 2048; byte++) out[offset + (byte ^ 7)] = values[2 * byte] | (values[2 * byte + 1] << 4)
  return offset + 2048
}

/** @param {Buffer} out @param {number} offset @param {ArrayLike<number>} values @param {number} bits */
function pack(out, offset, values, bits) {
  const perLong = Math.floor(64 / bits)
  let at = offset
  for (let first = 0; first < values.length; first += perLong) {
    let low = 0
    let high = 0
    for (let i = first, shift = 0; i < first + perLong && i < values.length; i++, shift += bits) {
      if (shift >= 32) {
        high |= values[i] << (shift - 32)
      } else {
        low |= values[i] << shift
        if (shift + bits > 32) high |= values[i] >>> (32 - shift)
      }
    }
    at = out.writeInt32BE(low, out.writeInt32BE(high, at))
  }
  return at
}

/** A biome that this version lacks is sent as plains. @param {Buffer} out @param {number} offset @param {Column['biomes'][number]} names @param {Version} version */
function writeBiomes(out, offset, names, version) {
  const { biomeIds } = version
  /** @param {string} name */
  const idOf = (name) => biomeIds.get(name) ?? /** @type {number} */ (biomeIds.get('plains'))
  if (typeof names === 'string') return writeUniform(out, offset, idOf(names), version)
  const ids = names.map(idOf)
  const palette = [...new Set(ids)]
  if (palette.length === 1) return writeUniform(out, offset, palette[0], version)
  const direct = palette.length > 1 << MAX_BIOME_PALETTE_BITS
  const bits = Math.ceil(Math.log2(direct ? biomeIds.size : palette.length))
  let at = out.writeUInt8(bits, offset)
  if (!direct) for (const entry of [palette.length, ...palette]) at = writeVarInt(out, entry, at)
  if (!version.since('1.21.5')) at = writeVarInt(out, Math.ceil(ids.length / Math.floor(64 / bits)), at)
  return pack(out, at, direct ? ids : ids.map((id) => palette.indexOf(id)), bits)
}

/** @param {Version} version @param {Column} column @param {number} x @param {number} z @param {Dimension} dimension @returns {Buffer} */
function encodeColumn(version, column, x, z, { minY, maxY, natural }) {
  // Every column is as tall as the overworld, and a client is sent only its dimension's part.
  const lowest = (minY - MIN_Y) >> 4
  const sections = column.sections.slice(lowest, (maxY + 1 - MIN_Y) >> 4)
  const mixed = sections.filter((section) => typeof section !== 'number').length
  const out = Buffer.allocUnsafe(mixed * MAX_SECTION_BYTES + sections.length * (16 + MAX_BIOME_BYTES))
  let at = 0
  let lightMask = 0
  /** @type {Buffer[]} */
  const skyLight = []
  let filledBelow = 0
  sections.forEach((section, index) => {
    const { end, filled } = writeBlocks(out, at, section, version)
    at = writeBiomes(out, end, column.biomes[lowest + index], version)
    // Like vanilla, send light only for sections where air meets blocks. Bit 0 is the section under the world.
    if (natural && filled < 4096 && (filled > 0 || filledBelow > 0)) {
      lightMask |= 2 << index
      skyLight.push(FULL_LIGHT)
    }
    filledBelow = filled
  })
  return version.encode('play', 'map_chunk', {
    x,
    z,
    heightmaps: { type: 'compound', value: {} },
    chunkData: out.subarray(0, at),
    blockEntities: [],
    skyLightMask: [BigInt(lightMask)],
    blockLightMask: [],
    emptySkyLightMask: [],
    emptyBlockLightMask: [],
    skyLight,
    blockLight: [],
  })
}

/**
 * A column is encoded once, wherever it stands: the flat stage uses one column for every untouched chunk.
 * @param {Version} version @param {Column} column @param {number} x @param {number} z @returns {Buffer}
 */
function chunkFrame(version, column, x, z, dimension = OVERWORLD) {
  column.frame ??= encodeColumn(version, column, x, z, dimension)
  const afterPacketId = (findFrame(column.frame, 0)?.start ?? 0) + 1
  if (column.frame.readInt32BE(afterPacketId) === x && column.frame.readInt32BE(afterPacketId + 4) === z)
    return column.frame
  const frame = Buffer.from(column.frame)
  frame.writeInt32BE(z, frame.writeInt32BE(x, afterPacketId))
  return frame
}

module.exports = { chunkFrame }
