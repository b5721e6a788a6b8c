const { OVERWORLD } = require('../dimensions')
const { DAY_TICKS } = require('../player/sleep')

/** @import { Reader } from './reader' */

const TIMES_OF_DAY = { day: 1000, noon: 6000, night: 13000, midnight: 18000 }
const TICKS_PER_UNIT = new Map(Object.entries({ '': 1, t: 1, s: 20, d: DAY_TICKS }))
/** @type {Record<string, string>} */
const REWORDED_RULES = {
  doDaylightCycle: 'advance_time',
  doMobSpawning: 'spawn_mobs',
  doMobLoot: 'mob_drops',
  doTileDrops: 'block_drops',
  doInsomnia: 'spawn_phantoms',
  naturalRegeneration: 'natural_health_regeneration',
}

/** A game rule's name from 1.21.11. @param {string} rule */
const ruleId = (rule) => REWORDED_RULES[rule] ?? rule.replace(/[A-Z]/g, '_$&').toLowerCase()

/** @param {Reader} reader @param {number} [least] */
function readTicks(reader, least = 0) {
  const amount = reader.decimal('float')
  const unit = TICKS_PER_UNIT.get(reader.string())
  if (!unit) throw reader.mistake(reader.cursor, 'argument.time.invalid_unit')
  const ticks = Math.min(2 ** 31 - 1, Math.round(amount * unit))
  if (ticks < least) throw reader.mistake(reader.cursor, 'argument.time.tick_count_too_low', least, ticks)
  return ticks
}

/** @param {Reader} reader */
function time(reader) {
  const { world } = reader
  const action = reader.arg().keyword(['set', 'add', 'query'])
  reader.arg()
  if (action === 'query') {
    const clocks = {
      daytime: world.dayTime % DAY_TICKS,
      gametime: world.age,
      day: Math.floor(world.dayTime / DAY_TICKS),
    }
    const clock = reader.keyword(['daytime', 'gametime', 'day'])
    reader.end()
    return reader.say('commands.time.query', clocks[clock])
  }
  const named = action === 'set' && Object.entries(TIMES_OF_DAY).find(([name]) => reader.skip(name))
  const ticks = named ? named[1] : readTicks(reader)
  reader.end()
  world.dayTime = action === 'set' ? ticks : world.dayTime + ticks
  world.announceTime()
  return reader.say('commands.time.set', action === 'set' ? ticks : world.dayTime % DAY_TICKS)
}

/** @param {Reader} reader */
function gamerule(reader) {
  /** @type {Record<string, boolean | number>} */
  const rules = reader.world.rules
  const renamed = reader.world.version.since('1.21.11')
  const named = new Map(Object.keys(rules).map((rule) => [renamed ? ruleId(rule) : rule, rule]))
  const spellings = [...named.keys()].flatMap((name) => (renamed ? [name, `minecraft:${name}`] : name))
  const name = reader.arg().keyword(spellings).replace('minecraft:', '')
  const rule = String(named.get(name))
  if (!reader.more) return reader.say('commands.gamerule.query', name, rules[rule])
  const value = typeof rules[rule] === 'boolean' ? reader.arg().boolean() : reader.arg().integer()
  reader.end()
  rules[rule] = value
  if (rule === 'doDaylightCycle') reader.world.announceTime()
  return reader.say('commands.gamerule.set', name, value)
}

/** Vanilla reports a change, but hardcore stays hard. So do easy and normal here. @param {Reader} reader */
function difficulty(reader) {
  const { world } = reader
  const now = world.difficulty.difficulty
  if (!reader.more) return reader.say('commands.difficulty.query', reader.say(`options.difficulty.${now}`))
  const wanted = reader.arg().keyword(['peaceful', 'easy', 'normal', 'hard'])
  reader.end()
  if (wanted === now) throw reader.failure('commands.difficulty.failure', wanted)
  world.peaceful = wanted === 'peaceful' && !world.settings.hardcore
  world.broadcast('difficulty', world.difficulty)
  return reader.say('commands.difficulty.success', reader.say(`options.difficulty.${wanted}`))
}

/** @param {Reader} reader */
function weather(reader) {
  const sky = reader.arg().keyword(['clear', 'rain', 'thunder'])
  const ticks = reader.more ? readTicks(reader.arg(), 1) : undefined
  reader.end()
  reader.world.in(OVERWORLD).weather.set(sky, ticks)
  return reader.say(`commands.weather.set.${sky}`)
}

/** @param {Reader} reader */
function seed(reader) {
  reader.end()
  return reader.say('commands.seed.success', `[${reader.world.settings.seed}]`)
}

module.exports = { difficulty, gamerule, seed, time, weather }
