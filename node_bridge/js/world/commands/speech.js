const { fromJson } = require('../net/text')
const { relay, whisperSigned } = require('../player/chat')
const { readPlayers } = require('./selector')

/** @import { Reader } from './reader' */

/** @param {Reader} reader */
function say(reader) {
  const { world, player, sender: from } = reader
  relay(world, world.online, { type: 'say_command', from, text: reader.arg().rest(), byPlayer: Boolean(player) })
  return []
}

/** @param {Reader} reader */
function msg(reader) {
  const { world, player, sender: from } = reader
  const targets = readPlayers(reader.arg())
  const text = reader.arg().rest()
  for (const target of targets) {
    if (player && world.switches.set.signed_chat) whisperSigned(player, target, text)
    else {
      if (player) relay(world, [player], { type: 'msg_command_outgoing', from, text, to: target.name, byPlayer: true })
      relay(world, [target], { type: 'msg_command_incoming', from, text, byPlayer: Boolean(player) })
    }
    player?.record('chat', { text, to: target.name })
  }
  return []
}

/** @param {Reader} reader */
function tellraw(reader) {
  const targets = readPlayers(reader.arg())
  const start = reader.arg().cursor
  let content
  try {
    content = fromJson(JSON.parse(reader.rest()))
  } catch (error) {
    throw reader.mistake(start, 'argument.component.invalid', /** @type {Error} */ (error).message)
  }
  reader.world.broadcast('system_chat', { content, isActionBar: false }, targets)
  return []
}

module.exports = { msg, say, tell: msg, tellraw, w: msg }
