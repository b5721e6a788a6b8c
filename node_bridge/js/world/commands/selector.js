const { isOperator } = require('../player/game-mode')
const { Player } = require('../player/player')
const { distance, overlap } = require('../space')
const { entityData } = require('./saved-data')
const { fullId } = require('./reader')
const { contains, readCompound } = require('./snbt')

/** @import { Entity } from '../entities/entity' */
/** @import { Pos } from '../space' */
/** @import { Reader } from './reader' */

/**
 * @typedef {object} Selector
 * @property {((entity: Entity) => boolean)[]} tests
 * @property {Pos} origin
 * @property {Partial<Pos>} volume
 * @property {number} limit
 * @property {string} sort
 * @property {boolean} playersOnly
 * @property {boolean} [local] It names a place or a distance, and so keeps to the command's dimension.
 */

/** @param {Reader} reader @param {Selector} selector */
function readOption(reader, selector) {
  const start = reader.cursor
  const option = reader.string()
  reader.expect('=')
  const valueStart = reader.cursor
  const negated = ['type', 'name', 'gamemode', 'nbt'].includes(option) && reader.skip('!')
  /** @param {(entity: Entity) => boolean} test */
  const demand = (test) => selector.tests.push((entity) => test(entity) !== negated)

  selector.local ||= /^(d?[xyz]|distance)$/.test(option)
  if (option === 'x' || option === 'y' || option === 'z') {
    selector.origin[option] = reader.decimal()
  } else if (option === 'dx' || option === 'dy' || option === 'dz') {
    selector.volume[/** @type {keyof Pos} */ (option[1])] = reader.decimal()
  } else if (option === 'limit') {
    selector.limit = reader.integer()
    if (selector.limit < 1) throw reader.mistake(valueStart, 'argument.entity.options.limit.toosmall')
  } else if (option === 'sort') {
    selector.sort = reader.string()
    if (!['nearest', 'furthest', 'arbitrary'].includes(selector.sort)) {
      throw reader.mistake(valueStart, 'argument.entity.options.sort.irreversible', selector.sort)
    }
  } else if (option === 'type') {
    const type = reader.id()
    if (!Object.hasOwn(reader.world.version.data.entitiesByName, type)) {
      throw reader.mistake(valueStart, 'argument.entity.options.type.invalid', fullId(type))
    }
    if (type === 'player' && !negated) selector.playersOnly = true
    demand((entity) => entity.type === type)
  } else if (option === 'name') {
    const name = reader.string()
    demand((entity) => entity.name === name)
  } else if (option === 'gamemode') {
    const mode = reader.string()
    selector.playersOnly = true
    demand((entity) => entity instanceof Player && entity.gameMode === mode)
  } else if (option === 'nbt') {
    const pattern = readCompound(reader)
    demand((entity) => contains(entityData(entity), pattern))
  } else if (option === 'distance') {
    const [from, to = from] = reader.match(/^[\d.-]*/).split('..')
    const [low, high] = [Number(from), to ? Number(to) : Infinity]
    if ((!from && !to) || Number.isNaN(low + high)) throw reader.mistake(valueStart, 'argument.range.empty')
    if (low < 0 || high < 0) throw reader.mistake(valueStart, 'argument.entity.options.distance.negative')
    demand((entity) => distance(entity, selector.origin) >= low && distance(entity, selector.origin) <= high)
  } else {
    throw reader.mistake(start, 'argument.entity.options.unknown', option)
  }
}

/** @param {Reader} reader @returns {Selector} */
function readSelector(reader) {
  const start = reader.cursor
  const { origin, player } = reader
  /** @type {Selector} */
  const selector = { tests: [], origin, volume: {}, limit: 1, sort: 'arbitrary', playersOnly: true }
  if (!reader.skip('@')) {
    const name = reader.string().toLowerCase()
    const isUuid = /^[\da-f]+(-[\da-f]+){4}$/.test(name)
    if (!isUuid && (!name || name.length > 16)) throw reader.mistake(start, 'argument.entity.invalid')
    selector.playersOnly = !isUuid
    selector.tests.push((entity) => (isUuid ? entity.uuid : entity.name.toLowerCase()) === name)
    return selector
  }

  if (player && !isOperator(player)) throw reader.mistake(start, 'argument.entity.selector.not_allowed')
  const kind = reader.match(/^./)
  if (!kind) throw reader.mistake(reader.cursor, 'argument.entity.selector.missing')
  if (!'aenps'.includes(kind)) throw reader.mistake(start + 1, 'argument.entity.selector.unknown', `@${kind}`)
  if ('ae'.includes(kind)) selector.limit = Infinity
  if ('np'.includes(kind)) selector.sort = 'nearest'
  if ('en'.includes(kind)) {
    selector.playersOnly = false
    selector.tests.push((entity) => entity.alive)
  }
  if (kind === 's') selector.tests.push((entity) => entity === player)
  if (reader.skip('[')) reader.entries(']', () => readOption(reader, selector))
  return selector
}

/**
 * Reads a name or a selector.
 * @param {Reader} reader
 * @param {{ one?: boolean, players?: boolean }} [wanted] What the command's syntax allows.
 * @returns {Entity[]} Perhaps none.
 */
function readMatches(reader, { one = false, players = false } = {}) {
  const { tests, origin, volume, limit, sort, playersOnly, local } = readSelector(reader)
  if (one && limit > 1) throw reader.mistake(0, `argument.${players ? 'player' : 'entity'}.toomany`)
  if (players && !playersOnly) throw reader.mistake(0, 'argument.player.entities')
  if (Object.keys(volume).length > 0) {
    const axes = /** @type {const} */ (['x', 'y', 'z'])
    const low = axes.map((axis) => origin[axis] + Math.min(0, volume[axis] ?? 0))
    const high = axes.map((axis) => origin[axis] + Math.max(0, volume[axis] ?? 0) + 1)
    tests.push((entity) => overlap(entity.box, [...low, ...high]))
  }
  const { world } = reader
  const found = (local ? [world] : [...world.worlds.values()])
    .flatMap((each) => [...(playersOnly ? each.players : each.entities.values())])
    .filter((entity) => tests.every((test) => test(entity)))
  if (sort !== 'arbitrary') found.sort((a, b) => distance(a, origin) - distance(b, origin))
  if (sort === 'furthest') found.reverse()
  return found.slice(0, limit)
}

/** @param {Reader} reader @param {{ one?: boolean }} [wanted] @returns {Entity[]} At least one. */
function readEntities(reader, wanted) {
  const found = readMatches(reader, wanted)
  if (found.length === 0) throw reader.failure('argument.entity.notfound.entity')
  return found
}

/** @param {Reader} reader @param {{ one?: boolean }} [wanted] @returns {Player[]} At least one. */
function readPlayers(reader, wanted) {
  const found = readMatches(reader, { ...wanted, players: true }).filter((entity) => entity instanceof Player)
  if (found.length === 0) throw reader.failure('argument.entity.notfound.player')
  return found
}

/**
 * Where a command may leave its targets out, they are whoever typed it.
 * @template {Entity} T
 * @param {Reader} reader @param {(reader: Reader) => T[]} read @param {'player' | 'entity'} needed
 * @returns {(T | Player)[]}
 */
function readSelfOr(reader, read, needed) {
  if (reader.more) return read(reader.arg())
  if (!reader.player) throw reader.failure(`permissions.requires.${needed}`)
  return [reader.player]
}

/**
 * Most replies come in two forms, one naming a single target and one counting several.
 * @param {Entity[]} targets @returns {['single' | 'multiple', string | number]}
 */
const describeTargets = (targets) => (targets.length === 1 ? ['single', targets[0].name] : ['multiple', targets.length])

module.exports = { describeTargets, readEntities, readMatches, readPlayers, readSelfOr }
