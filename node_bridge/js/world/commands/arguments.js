const { cellOf } = require('../space')
const { stackOf } = require('../stack')
const { componentsIn, isComponent } = require('./item-data')
const { fullId } = require('./reader')
const { readCompound, readTag } = require('./snbt')

/** @import { Properties } from '../data/block-states' */
/** @import { Pos } from '../space' */
/** @import { Stack } from '../stack' */
/** @import { Reader } from './reader' */
/** @import { Compound } from './snbt' */

/** @typedef {{ name: string, properties: Properties, nbt?: Compound }} BlockArgument */

const WORLD_EDGE = 3e7

/** @param {Reader} reader @param {number} origin What `~` stands for. @param {() => number} readAbsolute */
function readCoordinate(reader, origin, readAbsolute) {
  if (!reader.skip('~')) return readAbsolute()
  return origin + (reader.more && reader.next !== ' ' ? reader.decimal() : 0)
}

/** @param {Reader} reader @param {(axis: string) => number} readAbsolute @returns {Pos} */
function readTriple(reader, readAbsolute) {
  const start = reader.cursor
  const pos = reader.origin
  for (const axis of /** @type {const} */ (['x', 'y', 'z'])) {
    if (axis !== 'x' && !reader.skip(' ')) throw reader.mistake(start, 'argument.pos3d.incomplete')
    pos[axis] = readCoordinate(reader, pos[axis], () => readAbsolute(axis))
  }
  return pos
}

/** A whole x or z means the middle of that block. @param {Reader} reader @returns {Pos} */
function readPoint(reader) {
  return readTriple(reader, (axis) => {
    const start = reader.cursor
    const value = reader.decimal()
    return axis === 'y' || reader.line.slice(start, reader.cursor).includes('.') ? value : value + 0.5
  })
}

/** @param {Pos} pos */
const isInBounds = ({ x, y, z }) => Math.abs(x) < WORLD_EDGE && Math.abs(z) < WORLD_EDGE && Math.abs(y) < 2e7

/** @param {Reader} reader @returns {Pos} A cell that is loaded and within the world. */
function readCell(reader) {
  const pos = cellOf(readTriple(reader, () => reader.integer()))
  if (!reader.world.level.isLoaded(pos)) throw reader.failure('argument.pos.unloaded')
  const { minY, maxY } = reader.world.dimension
  if (pos.y < minY || pos.y > maxY || !isInBounds(pos)) throw reader.failure('argument.pos.outofworld')
  return pos
}

/** As in `oak_door[half=upper]` or `chest{Items:[]}`. @param {Reader} reader @returns {BlockArgument} */
function readBlock(reader) {
  const start = reader.cursor
  const name = reader.id()
  const kind = reader.world.states.kinds.get(name)
  if (!kind) throw reader.mistake(start, 'argument.block.id.invalid', fullId(name))
  /** @type {Properties} */
  const properties = {}
  const readProperty = () => {
    const keyStart = reader.cursor
    const key = reader.string()
    const property = kind.properties.find((candidate) => candidate.name === key)
    if (!property) throw reader.mistake(keyStart, 'argument.block.property.unknown', fullId(name), key)
    if (key in properties) throw reader.mistake(keyStart, 'argument.block.property.duplicate', key, fullId(name))
    reader.expect('=')
    const valueStart = reader.cursor
    properties[key] = reader.string()
    if (!property.values.includes(properties[key])) {
      throw reader.mistake(valueStart, 'argument.block.property.invalid', fullId(name), properties[key], key)
    }
  }
  if (reader.skip('[')) reader.entries(']', readProperty)
  return { name, properties, nbt: reader.next === '{' ? readCompound(reader) : undefined }
}

/** As in `bread` or `stone_axe[damage=3,enchantments={efficiency:2}]`. @param {Reader} reader @returns {Stack} One of it. */
function readItem(reader) {
  const start = reader.cursor
  const name = reader.id()
  if (!Object.hasOwn(reader.world.version.data.itemsByName, name)) {
    throw reader.mistake(start, 'argument.item.id.invalid', fullId(name))
  }
  const { version } = reader.world
  /** @type {Compound} */
  const tags = {}
  const readComponent = () => {
    const keyStart = reader.cursor
    const key = reader.id()
    if (!isComponent(version, key)) throw reader.mistake(keyStart, 'arguments.item.component.unknown', fullId(key))
    if (key in tags) throw reader.mistake(keyStart, 'arguments.item.component.repeated', fullId(key))
    reader.expect('=')
    const valueStart = reader.cursor
    tags[key] = readTag(reader)
    try {
      componentsIn(version, { [key]: tags[key] })
    } catch (/** @type {any} */ error) {
      throw reader.mistake(valueStart, 'arguments.item.component.malformed', fullId(key), error.message)
    }
  }
  if (reader.skip('[')) reader.entries(']', readComponent)
  const { damage, components } = componentsIn(version, tags)
  return stackOf(name, 1, damage, components)
}

module.exports = { isInBounds, readBlock, readCell, readCoordinate, readItem, readPoint }
