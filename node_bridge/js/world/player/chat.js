const { literal, translate } = require('../net/text')
const { isOperator } = require('./game-mode')

/** @import { World } from '../world' */
/** @import { Player } from './player' */

const MAX_LENGTH = 256
const SPAM_PER_LINE = 20
const SPAM_LIMIT = 200

/** @param {string} character */
const isIllegal = (character) => character < ' ' || character === '\x7f' || character === '§'

/** @param {Player} player @param {string} line @returns {boolean} False if it got the player kicked. */
function vet(player, line) {
  if (line.length > MAX_LENGTH) throw new RangeError(`String longer than ${MAX_LENGTH} characters`)
  if (![...line].some(isIllegal)) return true
  player.connection.kick(translate('multiplayer.disconnect.illegal_characters'))
  return false
}

/** @param {Player} player */
function countSpam(player) {
  player.spam += SPAM_PER_LINE
  if (player.spam >= SPAM_LIMIT && !isOperator(player)) player.connection.kick(translate('disconnect.spam'))
}

/** An offline server relays chat unsigned. @param {Player} player @param {string} text @param {bigint} timestamp */
function chat(player, text, timestamp) {
  if (!vet(player, text)) return
  const { world } = player
  const line = {
    senderUuid: player.uuid,
    index: player.messagesSent++,
    plainMessage: text,
    timestamp,
    salt: 0n,
    previousMessages: [],
    filterType: 0,
    type: { chatType: world.version.idIn('chat_type', 'chat') },
    networkName: player.displayName,
  }
  // From 1.21.5 a client leaves if the lines that it is sent are not numbered in turn.
  for (const each of world.online) each.send('player_chat', { ...line, globalIndex: each.connection.linesSent++ })
  player.record('chat', { text })
  countSpam(player)
}

/**
 * Sends a line that came from a command.
 * @param {World} world
 * @param {Iterable<Player>} audience
 * @param {{ type: string, from: string, text: string, to?: string }} line `type` is a chat type.
 */
function relay(world, audience, { type, from, text, to }) {
  const packet = {
    message: literal(text),
    type: { chatType: world.version.idIn('chat_type', type) },
    name: literal(from),
    target: to === undefined ? undefined : literal(to),
  }
  world.broadcast('profileless_chat', packet, audience)
}

module.exports = { chat, countSpam, relay, vet }
