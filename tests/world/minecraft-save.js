// Writes small Minecraft saves, laid out as the game's. `node minecraft-save.js FOLDER` writes one for Python's tests.
const fs = require('node:fs')
const path = require('node:path')
const zlib = require('node:zlib')
const lz4 = require('lz4js')
const nbt = require('prismarine-nbt')

const SECTOR = 4096

/** Plain values as NBT. Typed arrays are longs and ints. */
function tagOf(value) {
  if (typeof value === 'string') return nbt.string(value)
  if (typeof value === 'bigint') return nbt.long(halves(value))
  if (typeof value === 'number') return Number.isInteger(value) ? nbt.int(value) : nbt.double(value)
  if (value instanceof BigUint64Array) return nbt.longArray(Array.from(value, halves))
  if (value instanceof Int32Array) return nbt.intArray([...value])
  if (value instanceof Float64Array) return nbt.list({ type: 'double', value: [...value] })
  if (Array.isArray(value)) {
    const tags = value.map(tagOf)
    return nbt.list({ type: tags[0]?.type ?? 'end', value: tags.map((tag) => tag.value) })
  }
  return nbt.comp(Object.fromEntries(Object.entries(value).map(([key, each]) => [key, tagOf(each)])))
}

const halves = (long) => [Number(BigInt.asIntN(32, long >> 32n)), Number(BigInt.asIntN(32, long))]
const bytesOf = (value) => nbt.writeUncompressed({ ...tagOf(value), name: '' })

function paletted(names, leastBits, entryOf) {
  const palette = [...new Set(names)]
  if (palette.length === 1) return { palette: palette.map(entryOf) }
  const bits = Math.max(leastBits, Math.ceil(Math.log2(palette.length)))
  const perLong = Math.floor(64 / bits)
  const data = new BigUint64Array(Math.ceil(names.length / perLong))
  for (const [i, name] of names.entries()) {
    data[Math.floor(i / perLong)] |= BigInt(palette.indexOf(name)) << BigInt((i % perLong) * bits)
  }
  return { palette: palette.map(entryOf), data }
}

const idOf = (name) => (name.includes(':') ? name : `minecraft:${name}`)

function blockEntry(text) {
  const [name, states] = text.split(/[[\]]/)
  return { Name: idOf(name), ...(states && { Properties: Object.fromEntries(states.split(',').map((s) => s.split('='))) }) }
}

/** Grass at y = 63 on stone. `blocks` are by "x y z" within the chunk, for y from 64 to 79. `biomes` are that section's 64. */
function chunk(xPos, zPos, { blocks = {}, biomes = ['plains'], ...tags } = {}) {
  const above = new Array(4096).fill('air')
  for (const [cell, block] of Object.entries(blocks)) {
    const [x, y, z] = cell.split(' ').map(Number)
    above[(y - 64) * 256 + z * 16 + x] = block
  }
  const ground = Array.from({ length: 4096 }, (_, i) => (i >> 8 === 15 ? 'grass_block' : 'stone'))
  const section = (Y, names, cells = ['plains']) => ({
    Y,
    block_states: paletted(names, 4, blockEntry),
    biomes: paletted(cells, 1, idOf),
  })
  const deep = [-4, -3, -2, -1, 0, 1, 2].map((Y) => section(Y, ['stone']))
  const sections = [{ Y: -5 }, ...deep, section(3, ground), section(4, above, biomes)]
  return { DataVersion: 4189, xPos, zPos, Status: 'minecraft:full', sections, block_entities: [], ...tags }
}

/** As lz4-java frames it, in blocks that are packed and stored by turns. */
function lz4Framed(bytes) {
  const frames = []
  for (let at = 0, size = 1; size > 0; at += size) {
    const plain = bytes.subarray(at, at + 1024)
    size = plain.length
    const packed = Buffer.alloc(lz4.compressBound(size))
    const length = frames.length % 4 === 0 ? lz4.compressBlock(plain, packed, 0, size, new Uint32Array(65536)) : 0
    const header = Buffer.alloc(21)
    header.write('LZ4Block')
    header[8] = length ? 0x20 : 0x10
    header.writeUInt32LE(length || size, 9)
    header.writeUInt32LE(size, 13)
    frames.push(header, length ? packed.subarray(0, length) : plain)
  }
  return Buffer.concat(frames)
}

const PACKERS = { 1: zlib.gzipSync, 2: zlib.deflateSync, 4: lz4Framed }

/** A chunk's `packing` is the compression's number, and its `bytes` replace what that gives. `at` is its place in the index. */
function writeRegions(folder, chunks) {
  fs.mkdirSync(folder, { recursive: true })
  const regions = new Map()
  for (const { packing = 2, bytes, at, ...tag } of chunks) {
    const [x, z] = at ?? tag.Position ?? [tag.xPos, tag.zPos]
    const name = `r.${x >> 5}.${z >> 5}.mca`
    const region = regions.get(name) ?? Buffer.alloc(2 * SECTOR)
    let data = bytes ?? (PACKERS[packing & 127] ?? Buffer.from)(bytesOf(tag))
    if (packing & 128) {
      fs.writeFileSync(path.join(folder, `c.${x}.${z}.mcc`), data)
      data = Buffer.alloc(0)
    }
    const sectors = Buffer.alloc(Math.ceil((data.length + 5) / SECTOR) * SECTOR)
    sectors.writeUInt32BE(data.length + 1)
    sectors[4] = packing
    data.copy(sectors, 5)
    region.writeUInt32BE(((region.length / SECTOR) << 8) | (sectors.length / SECTOR), 4 * ((z & 31) * 32 + (x & 31)))
    regions.set(name, Buffer.concat([region, sectors]))
  }
  for (const [name, region] of regions) fs.writeFileSync(path.join(folder, name), region)
}

/** Gives the source that Python would hand to the world. `level` is added to level.dat's data, and null leaves that out. */
function writeSave(folder, { chunks, entities = [], level = {}, dats = {}, spawn = null }) {
  writeRegions(path.join(folder, 'region'), chunks)
  writeRegions(path.join(folder, 'entities'), entities)
  const all = level ? { 'level.dat': { Data: { DataVersion: 4189, SpawnX: 8, SpawnZ: 8, ...level } }, ...dats } : dats
  for (const [name, value] of Object.entries(all)) fs.writeFileSync(path.join(folder, name), zlib.gzipSync(bytesOf(value)))
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => name.includes('.'))
  const files = Object.fromEntries(names.map((name) => [name.replaceAll(path.sep, '/'), path.join(folder, name)]))
  return { path: folder, files, spawn, keepsTime: true }
}

if (require.main === module) {
  const blocks = { '4 64 4': 'chest', '9 64 9': 'oak_log', '9 65 9': 'oak_log', '1 64 1': 'gears:mill' }
  const chest = { id: 'minecraft:chest', x: -108, y: 64, z: 20, Items: [{ Slot: 0, id: 'minecraft:bread', count: 5 }] }
  const chunks = [chunk(-7, 1, { blocks, block_entities: [chest] }), chunk(-6, 1)]
  writeSave(process.argv[2], { chunks, level: { SpawnX: -104, SpawnZ: 24, DayTime: 18000n } })
}

module.exports = { chunk, writeSave }
