const { keyOf, listOf } = require('../space')
const { readCell } = require('./arguments')
const { containerData, entityData } = require('./saved-data')
const { readEntities } = require('./selector')
const { contains, isCompound, printTag, readCompound } = require('./snbt')

/** @import { Reader } from './reader' */
/** @import { Tag } from './snbt' */

/** Paper's limit on the parts of a translated text. */
const MOST_PARTS = 33
/** The parts of a reply that come before the data. */
const PREAMBLE = { entity: 2, block: 6 }

/** The switch `cut_replies`. Each bracket, space, quote, word and number's suffix is a part. @param {Reader} reader @param {string} printed @param {number} preamble */
function cut(reader, printed, preamble) {
  if (reader.player || !reader.world.switches.set.cut_replies) return printed
  const tokens = printed.match(/"(?:\\.|[^"\\])*"|-?\d[\d.E-]*|[\w.+-]+|./g) ?? []
  const parts = tokens.flatMap((token) => (token[0] === '"' ? ['"', token.slice(1, -1), '"'] : [token]))
  return preamble + parts.length > MOST_PARTS ? `${parts.slice(0, MOST_PARTS - preamble).join('')}...` : printed
}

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
    const printed = cut(reader, follow(reader, entityData(entity)), PREAMBLE.entity)
    return reader.say('commands.data.entity.query', entity.name, printed)
  }
  const pos = readCell(reader.arg())
  const container = reader.world.level.containers.get(keyOf(pos))
  if (!container) throw reader.failure('commands.data.block.invalid')
  const printed = cut(reader, follow(reader, containerData(container)), PREAMBLE.block)
  return reader.say('commands.data.block.query', ...listOf(pos), printed)
}

module.exports = { data }
