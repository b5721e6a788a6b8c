// Takes one chunk's NBT out of a region file. prismarine-provider-anvil cannot do this for us: it opens the file for
// writing, creates it if it is missing and pads it if it is short, is asynchronous, and reads only gzip and zlib.
const { createHash } = require('node:crypto')
const zlib = require('node:zlib')
// @ts-expect-error It has no types.
const lz4 = require('lz4js')
const nbt = require('prismarine-nbt')

/** @import { SaveFiles } from './files' */

const SECTOR = 4096
/** One sector says where each chunk is, and one when it was written. */
const HEADER = 2 * SECTOR
/** Set in the compression's number if the chunk is over a megabyte, and so in a file of its own. */
const EXTERNAL = 128
const LIMIT = { maxOutputLength: 32 * 2 ** 20 }
const TOO_LARGE = 'it unpacks to more than 32 MB'
const TRIES = 3
const LZ4_HEADER = 21
const LZ4_STORED = 0x10

/** The game uses lz4-java's own framing, not the standard one. An empty block ends it. @param {Buffer} bytes */
function unLz4(bytes) {
  const blocks = []
  for (let at = 0, total = 0; ; ) {
    if (bytes.toString('latin1', at, at + 8) !== 'LZ4Block') throw new Error('its LZ4 data is broken')
    const [packed, size] = [bytes.readUInt32LE(at + 9), bytes.readUInt32LE(at + 13)]
    if (size === 0) return Buffer.concat(blocks)
    total += size
    if (total > LIMIT.maxOutputLength) throw new Error(TOO_LARGE)
    const data = bytes.subarray(at + LZ4_HEADER, at + LZ4_HEADER + packed)
    const block = Buffer.alloc(size)
    const stored = (bytes[at + 8] & 0xf0) === LZ4_STORED
    if ((stored ? data.copy(block) : lz4.decompressBlock(data, block, 0, data.length, 0)) !== size) {
      throw new Error('its LZ4 data is broken')
    }
    blocks.push(block)
    at += LZ4_HEADER + packed
  }
}

/** @type {Record<number, (bytes: Buffer) => Buffer>} */
const UNPACKERS = {
  1: (bytes) => zlib.gunzipSync(bytes, LIMIT),
  2: (bytes) => zlib.inflateSync(bytes, LIMIT),
  3: (bytes) => bytes,
  4: unLz4,
}

/** @param {Buffer} bytes @returns {any} Plain values. A long is its high and low halves. */
function parse(bytes) {
  try {
    return nbt.simplify(nbt.parseUncompressed(bytes))
  } catch {
    throw new Error('its NBT is broken')
  }
}

/** @param {SaveFiles} files @param {string} name Of a file such as `level.dat`. */
const readDat = (files, name) => parse(UNPACKERS[1](files.read(name)))

/** @param {string} folder @param {number} x @param {number} z In chunks. */
const regionName = (folder, x, z) => `${folder}/r.${x >> 5}.${z >> 5}.mca`

/** @param {SaveFiles} files @param {string} folder @param {number} x @param {number} z */
function readOnce(files, folder, x, z) {
  const name = regionName(folder, x, z)
  const header = files.read(name, 0, SECTOR)
  // The game leaves empty files where it has only looked.
  if (header.length === 0) return null
  if (header.length < SECTOR) throw new Error('the file is cut short')
  const place = header.readUInt32BE(4 * ((z & 31) * 32 + (x & 31)))
  if (place === 0) return null
  const sectors = files.read(name, (place >>> 8) * SECTOR, (place & 255) * SECTOR)
  if (sectors.length < 5 || sectors.length < 4 + sectors.readUInt32BE(0)) {
    throw new Error('the file is cut short, or its index is wrong')
  }
  const unpack = UNPACKERS[sectors[4] & ~EXTERNAL]
  if (!unpack) throw new Error(`it has compression ${sectors[4]}, which is none of gzip, zlib, LZ4 and none`)
  const inside = sectors.subarray(5, 4 + sectors.readUInt32BE(0))
  const tag = parse(unpack(sectors[4] & EXTERNAL ? files.read(`${folder}/c.${x}.${z}.mcc`) : inside))
  const [foundX = x, foundZ = z] = tag.Position ?? [tag.xPos, tag.zPos]
  if (foundX !== x || foundZ !== z) throw new Error('another chunk is in its place')
  return tag
}

/**
 * The game writes a chunk to free sectors and then changes the index. A read that straddles this can meet sectors that
 * were used again, and comes right when it is repeated.
 * @param {SaveFiles} files @param {'region' | 'entities'} folder @param {number} x @param {number} z In chunks.
 * @returns {any} Null if the game has never written it.
 */
function readChunk(files, folder, x, z) {
  if (!files.has(regionName(folder, x, z))) return null
  for (let left = TRIES; ; ) {
    try {
      return readOnce(files, folder, x, z)
    } catch (/** @type {any} */ error) {
      if (error.code === 'ERR_BUFFER_TOO_LARGE') throw new Error(TOO_LARGE)
      if (--left === 0) throw error
    }
  }
}

/** @param {SaveFiles} files @param {string} name @returns {Buffer} Empty if it cannot be read. */
function headerOf(files, name) {
  try {
    return files.read(name, 0, HEADER)
  } catch {
    return Buffer.alloc(0)
  }
}

/** Changes whenever the game writes a chunk of that region. @param {SaveFiles} files @param {string} name */
const stampOf = (files, name) => createHash('sha256').update(headerOf(files, name)).digest('hex')

/** @param {SaveFiles} files @param {number} x @param {number} z In regions. @returns {number[][]} The x and z of each. */
function chunksIn(files, x, z) {
  const header = headerOf(files, `region/r.${x}.${z}.mca`)
  const written = [...Array(Math.min(1024, header.length >> 2)).keys()].filter((i) => header.readUInt32BE(4 * i))
  return written.map((i) => [x * 32 + (i & 31), z * 32 + (i >> 5)])
}

module.exports = { chunksIn, readChunk, readDat, regionName, stampOf }
