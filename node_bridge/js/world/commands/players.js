const { isWhitelisted } = require('../net/admission')
const { literal } = require('../net/text')
const { pointsToAdvance } = require('../player/experience')
const { GAME_MODES, sendPermissions, setGameMode } = require('../player/game-mode')
const { describeTargets, readPlayers, readSelfOr } = require('./selector')

/** @import { Reader } from './reader' */

/** @param {Reader} reader */
function gamemode(reader) {
  const word = reader.arg().string()
  const mode = GAME_MODES.find((known) => known === word)
  if (!mode) throw reader.mistake(reader.cursor, 'argument.gamemode.invalid', word)
  const players = readSelfOr(reader, readPlayers, 'player')
  reader.end()
  const label = reader.say(`gameMode.${mode}`)
  return players
    .filter((player) => player.gameMode !== mode)
    .map((player) => {
      setGameMode(player, mode)
      if (mode !== 'spectator') player.hasDied = false
      if (player === reader.player) return reader.say('commands.gamemode.success.self', label)
      player.tell(reader.say('gameMode.changed', label).text)
      return reader.say('commands.gamemode.success.other', player.name, label)
    })
}

/** An offline server takes any name, whether or not its owner has ever joined. @param {Reader} reader @param {'op' | 'deop'} verb */
function appoint(reader, verb) {
  const { world } = reader
  const names = reader.arg().next === '@' ? readPlayers(reader).map(({ name }) => name) : [reader.match(/^\S*/)]
  reader.end()
  if (!names.every((name) => /^[!-~]{1,16}$/.test(name))) throw reader.failure('argument.player.unknown')
  const changing = names.filter((name) => world.operators.has(name.toLowerCase()) === (verb === 'deop'))
  if (changing.length === 0) throw reader.failure(`commands.${verb}.failed`)
  return changing.map((name) => {
    if (verb === 'op') world.operators.add(name.toLowerCase())
    else world.operators.delete(name.toLowerCase())
    const player = world.playerNamed(name)
    if (player) sendPermissions(player)
    return reader.say(`commands.${verb}.success`, player?.name ?? name)
  })
}

/** @param {Reader} reader */
const op = (reader) => appoint(reader, 'op')

/** @param {Reader} reader */
const deop = (reader) => appoint(reader, 'deop')

/** @param {Reader} reader */
function list(reader) {
  reader.end()
  const { online: players, settings } = reader.world
  const names = [...players].map(({ name }) => name).join(', ')
  return reader.say('commands.list.players', players.size, settings.maxPlayers, names)
}

/** @param {Reader} reader */
function kick(reader) {
  const players = readPlayers(reader.arg())
  const reason = reader.more ? reader.arg().rest() : String(reader.say('multiplayer.disconnect.kicked'))
  for (const player of players) player.connection.kick(literal(reason))
  return players.map(({ name }) => reader.say('commands.kick.success', name, reason))
}

/** @param {Reader} reader */
function experience(reader) {
  const action = reader.arg().keyword(['add', 'set', 'query'])
  const players = readPlayers(reader.arg(), { one: action === 'query' })
  const amount = action === 'query' ? 0 : reader.arg().integer(action === 'set' ? 0 : undefined)
  const unit = reader.more || action === 'query' ? reader.arg().keyword(['points', 'levels']) : 'points'
  reader.end()
  const field = unit === 'levels' ? 'level' : 'points'
  if (action === 'query')
    return reader.say(`commands.experience.query.${unit}`, players[0].name, players[0].experience[field])

  // Points can be set only within the level that a player has.
  const able = players.filter(
    ({ experience: bar }) => action === 'add' || unit === 'levels' || amount < pointsToAdvance(bar.level),
  )
  if (able.length === 0) throw reader.failure('commands.experience.set.points.invalid')
  for (const { experience: bar } of able) {
    const change = action === 'set' ? amount - bar[field] : amount
    if (unit === 'levels') bar.addLevels(change)
    else bar.add(change)
  }
  const [form, who] = describeTargets(players)
  return reader.say(`commands.experience.${action}.${unit}.success.${form}`, amount, who)
}

/** Only `add` and `remove`. The list is in force where the switch of that name is set. @param {Reader} reader */
function whitelist(reader) {
  const verb = reader.arg().keyword(['add', 'remove'])
  const name = reader.arg().match(/^\S*/)
  reader.end()
  if (!/^[!-~]{1,16}$/.test(name)) throw reader.failure('argument.player.unknown')
  const { whitelisted } = reader.world.switches
  if (isWhitelisted(reader.world, name) === (verb === 'add')) throw reader.failure(`commands.whitelist.${verb}.failed`)
  whitelisted.set(name.toLowerCase(), verb === 'add')
  return reader.say(`commands.whitelist.${verb}.success`, name)
}

module.exports = { deop, experience, gamemode, kick, list, op, whitelist, xp: experience }
