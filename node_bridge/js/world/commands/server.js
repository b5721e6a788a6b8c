const { literal } = require('../net/text')
const { relay } = require('../player/chat')
const { setSpectator } = require('../player/game-mode')
const { DAY_TICKS } = require('../player/sleep')
const { readPlayers } = require('./selector')

/** @import { Reader } from './reader' */

const CONSOLE_NAME = 'Rcon'
const TIMES_OF_DAY = { day: 1000, noon: 6000, night: 13000, midnight: 18000 }
const TICKS_PER_UNIT = new Map(Object.entries({ '': 1, t: 1, s: 20, d: DAY_TICKS }))

/** @param {Reader} reader */
function readTicks(reader) {
  const amount = reader.decimal('float')
  const unit = TICKS_PER_UNIT.get(reader.string())
  if (!unit) throw reader.mistake(reader.cursor, 'argument.time.invalid_unit')
  const ticks = Math.min(2 ** 31 - 1, Math.round(amount * unit))
  if (ticks < 0) throw reader.mistake(reader.cursor, 'argument.time.tick_count_too_low', 0, ticks)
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
  const rule = reader.arg().keyword(Object.keys(rules))
  if (!reader.more) return reader.say('commands.gamerule.query', rule, rules[rule])
  const value = typeof rules[rule] === 'boolean' ? reader.arg().boolean() : reader.arg().integer()
  reader.end()
  rules[rule] = value
  if (rule === 'doDaylightCycle') reader.world.announceTime()
  return reader.say('commands.gamerule.set', rule, value)
}

/** Vanilla reports a change, but hardcore stays hard. @param {Reader} reader */
function difficulty(reader) {
  if (!reader.more) return reader.say('commands.difficulty.query', reader.say('options.difficulty.hard'))
  const wanted = reader.arg().keyword(['peaceful', 'easy', 'normal', 'hard'])
  reader.end()
  if (wanted === 'hard') throw reader.failure('commands.difficulty.failure', wanted)
  return reader.say('commands.difficulty.success', reader.say(`options.difficulty.${wanted}`))
}

/** @param {Reader} reader */
function gamemode(reader) {
  const mode = reader.arg().string()
  if (mode !== 'survival' && mode !== 'spectator')
    throw reader.mistake(reader.cursor, 'argument.gamemode.invalid', mode)
  if (!reader.more) throw reader.failure('permissions.requires.player')
  const players = readPlayers(reader.arg())
  reader.end()
  const changing = players.filter((player) => player.spectator !== (mode === 'spectator'))
  for (const player of changing) {
    setSpectator(player, mode === 'spectator')
    if (mode === 'survival') player.hasDied = false
  }
  return changing
    .map(({ name }) => reader.say('commands.gamemode.success.other', name, reader.say(`gameMode.${mode}`)))
    .join('')
}

/** @param {Reader} reader */
function list(reader) {
  reader.end()
  const { players, settings } = reader.world
  return reader.say(
    'commands.list.players',
    players.size,
    settings.maxPlayers,
    [...players].map(({ name }) => name).join(', '),
  )
}

/** @param {Reader} reader */
function say(reader) {
  relay(reader.world, reader.world.players, { type: 'say_command', from: CONSOLE_NAME, text: reader.arg().rest() })
  return ''
}

/** @param {Reader} reader */
function kick(reader) {
  const players = readPlayers(reader.arg())
  const reason = reader.more ? reader.arg().rest() : reader.say('multiplayer.disconnect.kicked')
  for (const player of players) player.connection.kick(literal(reason))
  return players.map(({ name }) => reader.say('commands.kick.success', name, reason)).join('')
}

/** @param {Reader} reader */
function seed(reader) {
  reader.end()
  return reader.say('commands.seed.success', `[${reader.world.settings.seed}]`)
}

module.exports = { difficulty, gamemode, gamerule, kick, list, say, seed, time }
