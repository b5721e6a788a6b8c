// Who is turned away at login, and in what words.
const { translate } = require('./text')

/** @import { World } from '../world' */

const LAN_PLAYERS = 8

/** The tick of the last try. Everybody comes from one address here. @type {WeakMap<World, number>} */
const lastTry = new WeakMap()

/** As on Paper, a refused try restarts the wait. @param {World} world */
function isThrottled(world) {
  const since = world.age - (lastTry.get(world) ?? -Infinity)
  lastTry.set(world, world.age)
  return 50 * since < (world.switches.set.connection_throttle ?? 0)
}

/** @param {World} world */
const maxPlayers = ({ switches: { set }, settings }) =>
  set.max_players || (set.lan_host ? LAN_PLAYERS : settings.maxPlayers)

/** @param {World} world @param {string} name */
function isWhitelisted({ switches: { set, whitelisted } }, name) {
  const lower = name.toLowerCase()
  return whitelisted.get(lower) ?? (set.whitelist ?? '').toLowerCase().split(',').includes(lower)
}

/** @param {World} world @param {string} name */
function objection(world, name) {
  const listed = isWhitelisted(world, name) || world.operators.has(name.toLowerCase())
  if (world.switches.set.whitelist && !listed) return translate('multiplayer.disconnect.not_whitelisted')
  const full = world.online.size >= maxPlayers(world) && !world.playerNamed(name)
  return full ? translate('multiplayer.disconnect.server_full') : null
}

module.exports = { isThrottled, isWhitelisted, maxPlayers, objection }
