const { keyOf, listOf } = require('../space')
const { readCell } = require('./arguments')
const { containerData, entityData } = require('./saved-data')
const { readEntities } = require('./selector')
const { contains, isCompound, printTag, readCompound } = require('./snbt')

/** @import { Reader } from './reader' */
/** @import { Tag } from './snbt' */

/** Reads one step of a path: `.key`, `[index]`, `[{pattern}]` or `[]`. @param {Reader} reader @returns {(tag: Tag) => Tag[]} */
function readStep(reader) {
  if (!reader.skip('[')) {
    reader.skip('.')
    const key = reader.next === '"' ? reader.string() : reader.match(/^[^\s."'[\]{}]*/)
    if (!key) throw reader.mistake(reader.cursor, 'arguments.nbtpath.node.invalid')
    return (tag) => {
      const found = isCompound(tag) && Object.hasOwn(tag, key) ? tag[key] : undefined
      return found === undefined ? [] : [found]
    }
  }
  const pattern = reader.next === '{' ? readCompound(reader) : null
  const index = pattern || reader.next === ']' ? null : reader.integer()
  if (!reader.skip(']')) throw reader.mistake(reader.cursor, 'parsing.expected', ']')
  return (tag) => {
    if (!Array.isArray(tag)) return []
    if (index !== null) return tag.filter((_, i) => i === index || i === tag.length + index)
    return tag.filter((entry) => !pattern || contains(entry, pattern))
  }
}

/** @param {Reader} reader @param {Tag} root @returns {string} What the rest of the line, a path or nothing, picks out. */
function follow(reader, root) {
  let tags = [root]
  if (reader.more) {
    const start = reader.arg().cursor
    while (reader.more && reader.next !== ' ') {
      tags = tags.flatMap(readStep(reader))
      if (tags.length === 0)
        throw reader.failure('arguments.nbtpath.nothing_found', reader.line.slice(start, reader.cursor))
    }
  }
  reader.end()
  if (tags.length > 1) throw reader.failure('commands.data.get.multiple')
  return printTag(tags[0])
}

/** @param {Reader} reader */
function data(reader) {
  reader.arg().keyword(['get'])
  if (reader.arg().keyword(['entity', 'block']) === 'entity') {
    const [entity] = readEntities(reader.arg(), { one: true })
    return reader.say('commands.data.entity.query', entity.name, follow(reader, entityData(entity)))
  }
  const pos = readCell(reader.arg())
  const container = reader.world.level.containers.get(keyOf(pos))
  if (!container) throw reader.failure('commands.data.block.invalid')
  return reader.say('commands.data.block.query', ...listOf(pos), follow(reader, containerData(container)))
}

module.exports = { data }
