const { findFrame, writeVarInt } = require('../net/frame')

/** @import { Version } from '../data/version' */
/** @import { Column } from './column' */

const FULL_LIGHT = Buffer.alloc(2048, 0xff)
const MAX_PALETTE_BITS = 8
const MAX_SECTION_BYTES = 8300

/** One value throughout. From 1.21.5 the length of the data is left out. @param {Buffer} out @param {number} offset @param {number} value @param {Version} version */
function writeUniform(out, offset, value, version) {
  const end = writeVarInt(out, value, out.writeUInt8(0, offset))
  return version.since('1.21.5') ? end : writeVarInt(out, 0, end)
}

/** Waterlogged blocks hold no water here. @param {Version} version @param {number | Uint16Array} section */
function countFluids({ data }, section) {
  // Lava's states follow water's.
  const [first, last] = [data.blocksByName.water.minStateId, data.blocksByName.lava.maxStateId]
  if (typeof section === 'number') return section >= first && section <= last ? 4096 : 0
  return section.reduce((count, state) => count + Number(state >= first && state <= last), 0)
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
  const indices = new Uint16Array(4096)
  let filled = 0
  for (let i = 0, previous = -1, index = 0; i < 4096; i++) {
    if (section[i] !== previous) {
      previous = section[i]
      index = palette.indexOf(previous)
      if (index < 0) index = palette.push(previous) - 1
    }
    indices[i] = index
    if (previous !== 0) filled++
  }
  const direct = palette.length > 1 << MAX_PALETTE_BITS
  const bits = Math.max(4, Math.ceil(Math.log2(direct ? version.states.shapes.length : palette.length)))
  const values = direct ? section : indices

  out.writeInt16BE(filled, offset)
  let at = out.writeUInt8(bits, start)
  if (!direct) for (const entry of [palette.length, ...palette]) at = writeVarInt(out, entry, at)
  const perLong = Math.floor(64 / bits)
  if (!version.since('1.21.5')) at = writeVarInt(out, Math.ceil(4096 / perLong), at)
  for (let first = 0; first < 4096; first += perLong) {
    let low = 0
    let high = 0
    for (let i = first, shift = 0; i < first + perLong && i < 4096; i++, shift += bits) {
      if (shift >= 32) {
        high |= values[i] << (shift - 32)
      } else {
        low |= values[i] << shift
        if (shift + bits > 32) high |= values[i] >>> (32 - shift)
      }
    }
    at = out.writeInt32BE(low, out.writeInt32BE(high, at))
  }
  return { end: at, filled }
}

/** @param {Version} version @param {Column} column @returns {Buffer} */
function encodeColumn(version, column) {
  const { sections } = column
  const plains = version.idIn('worldgen/biome', 'plains')
  const mixed = sections.filter((section) => typeof section !== 'number').length
  const out = Buffer.allocUnsafe(mixed * MAX_SECTION_BYTES + sections.length * 16)
  let at = 0
  let lightMask = 0
  /** @type {Buffer[]} */
  const skyLight = []
  let filledBelow = 0
  sections.forEach((section, index) => {
    const { end, filled } = writeBlocks(out, at, section, version)
    at = writeUniform(out, end, plains, version)
    // Like vanilla, send light only for sections where air meets blocks. Bit 0 is the section under the world.
    if (filled < 4096 && (filled > 0 || filledBelow > 0)) {
      lightMask |= 2 << index
      skyLight.push(FULL_LIGHT)
    }
    filledBelow = filled
  })
  return version.encode('play', 'map_chunk', {
    x: 0,
    z: 0,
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
function chunkFrame(version, column, x, z) {
  column.frame ??= encodeColumn(version, column)
  const frame = Buffer.from(column.frame)
  const afterPacketId = (findFrame(frame, 0)?.start ?? 0) + 1
  frame.writeInt32BE(z, frame.writeInt32BE(x, afterPacketId))
  return frame
}

module.exports = { chunkFrame }
