const { FOR_EVER, INSTANT } = require('../entities/effects')
const { createEntity } = require('../entities/kinds')
const { Living } = require('../entities/living')
const { changeDimension } = require('../player/crossing')
const { wrapDegrees } = require('../player/movement')
const { Player } = require('../player/player')
const { wake } = require('../player/sleep')
const { listOf } = require('../space')
const { isInBounds, readCoordinate, readPoint } = require('./arguments')
const { describeTargets, readEntities, readSelfOr } = require('./selector')
const { javaDecimal, readCompound } = require('./snbt')

/** @import { Reader } from './reader' */

const USUAL_EFFECT_TICKS = 600

/** @param {Reader} reader */
function summon(reader) {
  const { world } = reader
  const type = reader.arg().member('entity_type', (name) => Object.hasOwn(world.version.data.entitiesByName, name))
  const pos = reader.more ? readPoint(reader.arg()) : reader.origin
  const data = reader.more ? readCompound(reader.arg()) : null
  reader.end()
  if (!isInBounds(pos)) throw reader.failure('commands.summon.invalidPosition')
  const entity = createEntity(world, type, pos, data)
  if (!entity) throw reader.failure('commands.summon.failed')
  return reader.say('commands.summon.success', entity.name)
}

/** @param {Reader} reader */
function teleport(reader) {
  const words = reader.line
    .slice(reader.cursor)
    .trim()
    .replace(/\[.*?\]/g, '')
    .split(' ')
  const alone = reader.more && (words.length === 1 || (words.length === 3 && /^[\d~.-]/.test(words[0])))
  if (alone && !reader.player) throw reader.failure('permissions.requires.entity')
  const targets = alone && reader.player ? [reader.player] : readEntities(reader.arg())
  const leader = /[\d~.-]/.test(reader.arg().next) ? null : readEntities(reader, { one: true })[0]
  const pos = leader ? { x: leader.x, y: leader.y, z: leader.z } : readPoint(reader)
  const readAngle = () => wrapDegrees(readCoordinate(reader.arg(), 0, () => reader.decimal()))
  const [yaw, pitch] = !leader && reader.more ? [readAngle(), readAngle()] : [leader?.yaw, leader?.pitch]
  reader.end()
  if (!isInBounds(pos)) throw reader.failure('commands.teleport.invalidPosition')
  for (const target of targets) {
    if (target instanceof Player) wake(target, 'command')
    target.onGround = true
    const { world } = leader ?? reader
    if (target.world !== world && target instanceof Player) {
      Object.assign(target, { yaw: yaw ?? target.yaw, pitch: Math.max(-90, Math.min(90, pitch ?? target.pitch)) })
      changeDimension(target, world, pos)
      continue
    }
    if (target.world !== world) {
      target.remove()
      target.world = world
      target.spawn(pos)
    }
    target.teleport(pos, yaw, pitch && Math.max(-90, Math.min(90, pitch)))
  }
  const [form, who] = describeTargets(targets)
  if (leader) return reader.say(`commands.teleport.success.entity.${form}`, who, leader.name)
  return reader.say(`commands.teleport.success.location.${form}`, who, ...listOf(pos).map((value) => value.toFixed(6)))
}

/** @param {Reader} reader */
function kill(reader) {
  const targets = readSelfOr(reader, readEntities, 'entity')
  reader.end()
  for (const target of targets) target.kill()
  const [form, who] = describeTargets(targets)
  return reader.say(`commands.kill.success.${form}`, who)
}

/** @param {Reader} reader */
function damage(reader) {
  const { version } = reader.world
  const [target] = readEntities(reader.arg(), { one: true })
  const start = reader.arg().cursor
  const amount = reader.decimal('float')
  if (amount < 0) throw reader.mistake(start, 'argument.float.low', '0.0', javaDecimal(amount, true))
  const cause = reader.more
    ? reader.arg().member('damage_type', (name) => version.idIn('damage_type', name) >= 0)
    : 'generic'
  const attacker =
    reader.more && reader.arg().keyword(['by']) ? readEntities(reader.arg(), { one: true })[0] : undefined
  reader.end()
  if (!(target instanceof Living && target.hurt(cause, amount, attacker)))
    throw reader.failure('commands.damage.invulnerable')
  return reader.say('commands.damage.success', javaDecimal(amount, true), target.name)
}

/** @param {Reader} reader */
function effect(reader) {
  const { effects } = reader.world.version
  const giving = reader.arg().keyword(['give', 'clear']) === 'give'
  const targets = giving ? readEntities(reader.arg()) : readSelfOr(reader, readEntities, 'entity')
  const bodies = targets.filter((target) => target instanceof Living)
  const name = giving || reader.more ? reader.arg().member('mob_effect', (id) => effects.has(id)) : undefined
  const label = name === undefined ? [] : [effects.get(name)?.displayName]
  const [form, who] = describeTargets(targets)

  if (!giving || name === undefined) {
    reader.end()
    const key = `commands.effect.clear.${name ? 'specific' : 'everything'}`
    if (bodies.filter((body) => body.effects.clear(name)).length === 0) throw reader.failure(`${key}.failed`)
    return reader.say(`${key}.success.${form}`, ...label, who)
  }

  let ticks = INSTANT.has(name) ? 1 : USUAL_EFFECT_TICKS
  if (reader.more)
    ticks = reader.arg().skip('infinite') ? FOR_EVER : reader.integer(1, 1e6) * (INSTANT.has(name) ? 1 : 20)
  const level = reader.more ? reader.arg().integer(0, 255) + 1 : 1
  if (reader.more) reader.arg().boolean()
  reader.end()
  if (bodies.filter((body) => body.effects.give(name, level, ticks)).length === 0)
    throw reader.failure('commands.effect.give.failed')
  return reader.say(`commands.effect.give.success.${form}`, ...label, who)
}

module.exports = { damage, effect, kill, summon, teleport }
