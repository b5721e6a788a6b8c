const { containerFor } = require('../blocks/containers')
const { dropLoot } = require('../blocks/loot')
const { updateNeighbours } = require('../blocks/neighbours')
const { keyOf } = require('../space')
const { readBlock, readCell, readCoordinate } = require('./arguments')
const { containerData, loadContainer } = require('./saved-data')
const { contains } = require('./snbt')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { BlockArgument } from './arguments' */
/** @import { Reader } from './reader' */

const FILL_LIMIT = 32768
const FORCELOAD_LIMIT = 256
/** @type {BlockArgument} */
const AIR = { name: 'air', properties: {} }

/** Properties that the pattern leaves out can be anything. @param {World} world @param {Pos} pos @param {BlockArgument} pattern */
function blockMatches({ level, states }, pos, { name, properties, nbt }) {
  const state = level.get(pos)
  if (states.name(state) !== name || !states.matches(state, properties)) return false
  const container = nbt && level.containers.get(keyOf(pos))
  return !nbt || (container !== undefined && contains(containerData(container), nbt))
}

/** @param {World} world @param {Pos} pos @param {BlockArgument} block @param {string} mode @returns {boolean} Whether the cell changed. */
function put(world, pos, { name, properties, nbt }, mode) {
  const { level, states } = world
  const before = level.get(pos)
  if (mode === 'keep' && before !== 0) return false
  const destroyed = mode === 'destroy' && before !== 0
  if (destroyed) {
    level.setAlone(pos, 0)
    dropLoot(world, pos, before, null)
  }
  // Vanilla empties a container first, even when the command then fails because the block is the same.
  level.containers.get(keyOf(pos))?.slots.fill(null)
  if (!level.setAlone(pos, states.id(name, properties))) return destroyed
  const container = nbt && level.containers.get(keyOf(pos))
  if (container) loadContainer(container, nbt)
  return true
}

/** @param {Reader} reader */
function setblock(reader) {
  const pos = readCell(reader.arg())
  const block = readBlock(reader.arg())
  const mode = reader.more ? reader.arg().keyword(['replace', 'keep', 'destroy']) : 'replace'
  reader.end()
  if (!put(reader.world, pos, block, mode)) throw reader.failure('commands.setblock.failed')
  updateNeighbours(reader.world, pos)
  return reader.say('commands.setblock.success', pos.x, pos.y, pos.z)
}

/** @param {Reader} reader */
function fill(reader) {
  const { world } = reader
  const [a, b] = [readCell(reader.arg()), readCell(reader.arg())]
  const block = readBlock(reader.arg())
  const mode = reader.more ? reader.arg().keyword(['replace', 'keep', 'destroy', 'hollow', 'outline']) : 'replace'
  const filter = mode === 'replace' && reader.more ? readBlock(reader.arg()) : null
  reader.end()
  const low = { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), z: Math.min(a.z, b.z) }
  const high = { x: Math.max(a.x, b.x), y: Math.max(a.y, b.y), z: Math.max(a.z, b.z) }
  const volume = (high.x - low.x + 1) * (high.y - low.y + 1) * (high.z - low.z + 1)
  if (volume > FILL_LIMIT) throw reader.failure('commands.fill.toobig', FILL_LIMIT, volume)

  // Most of a large fill is usually as asked already.
  const settled = ['replace', 'keep'].includes(mode) ? world.states.id(block.name, block.properties) : -1
  const plain = !containerFor(world, low, block.name)
  const changed = []
  for (let z = low.z; z <= high.z; z++) {
    for (let y = low.y; y <= high.y; y++) {
      for (let x = low.x; x <= high.x; x++) {
        if (plain && world.level.stateAt(x, y, z) === settled) continue
        const pos = { x, y, z }
        const inner = x > low.x && x < high.x && y > low.y && y < high.y && z > low.z && z < high.z
        if ((inner && mode === 'outline') || (filter && !blockMatches(world, pos, filter))) continue
        if (put(world, pos, inner && mode === 'hollow' ? AIR : block, mode)) changed.push(pos)
      }
    }
  }
  if (changed.length === 0) throw reader.failure('commands.fill.failed')
  for (const pos of changed) updateNeighbours(world, pos)
  return reader.say('commands.fill.success', changed.length)
}

/** @param {Reader} reader */
function forceload(reader) {
  const { level } = reader.world
  const adding = reader.arg().keyword(['add', 'remove']) === 'add'
  const readChunk = () =>
    [reader.origin.x, reader.origin.z].map(
      (origin) => readCoordinate(reader.arg(), origin, () => reader.integer()) >> 4,
    )
  const from = readChunk()
  const to = reader.more ? readChunk() : from
  reader.end()
  const [low, high] = [Math.min, Math.max].map((pick) => [pick(from[0], to[0]), pick(from[1], to[1])])
  const area = (high[0] - low[0] + 1) * (high[1] - low[1] + 1)
  if (area > FORCELOAD_LIMIT) throw reader.failure('commands.forceload.toobig', FORCELOAD_LIMIT, area)

  const changed = []
  for (let x = low[0]; x <= high[0]; x++) {
    for (let z = low[1]; z <= high[1]; z++) {
      const chunk = level.chunk(x, z)
      if (chunk.forced !== adding) changed.push([x, z])
      chunk.forced = adding
    }
  }
  const key = `commands.forceload.${adding ? 'added' : 'removed'}`
  if (changed.length === 0) throw reader.failure(`${key}.failure`)
  /** @param {number[]} chunk */
  const print = (chunk) => `[${chunk.join(', ')}]`
  if (changed.length === 1)
    return reader.say(`${key}.single`, print(changed[0]), `minecraft:${reader.world.dimension.name}`)
  return reader.say(
    `${key}.multiple`,
    changed.length,
    `minecraft:${reader.world.dimension.name}`,
    print(low),
    print(high),
  )
}

module.exports = { blockMatches, fill, forceload, setblock }
