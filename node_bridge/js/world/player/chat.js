const { createHash } = require('node:crypto')
const { literal, translate } = require('../net/text')
const { isOperator } = require('./game-mode')

/** @import { World } from '../world' */
/** @import { Player } from './player' */

const MAX_LENGTH = 256
const SIGNATURE_BYTES = 256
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

/**
 * @param {Player} player
 * @param {(seen: import('../net/last-seen').LastSeen) => boolean} agrees
 * @returns {boolean} False if the player's account of the signed lines got it kicked.
 */
function checkSeen({ connection }, agrees) {
  if (agrees(connection.lastSeen)) return true
  connection.kick(translate('multiplayer.disconnect.chat_validation_failed'))
  return false
}

/**
 * A player's next line. An offline server relays it unsigned. With `signed_chat` it has a signature that is its own,
 * though no key made it.
 * @param {Player} player @param {string} text @param {bigint} timestamp
 */
function compose(player, text, timestamp) {
  const { world, uuid } = player
  const index = player.messagesSent++
  const signature = world.switches.set.signed_chat
    ? createHash('shake256', { outputLength: SIGNATURE_BYTES }).update(`${uuid} ${index} ${world.age}`).digest()
    : undefined
  const body = { plainMessage: text, timestamp, salt: 0n, previousMessages: [], filterType: 0 }
  return { ...body, senderUuid: uuid, index, signature, networkName: player.displayName }
}

/** @param {Player} hearer @param {ReturnType<typeof compose>} line @param {string} type A chat type. @param {string} [to] */
function deliver(hearer, line, type, to) {
  const { connection, world } = hearer
  hearer.send('player_chat', {
    ...line,
    type: { chatType: world.version.idIn('chat_type', type) },
    networkTargetName: to === undefined ? undefined : literal(to),
    // From 1.21.5 a client leaves if the lines that it is sent are not numbered in turn.
    globalIndex: connection.linesSent++,
  })
  if (line.signature && !connection.lastSeen.add(line.signature)) {
    connection.kick(translate('multiplayer.disconnect.too_many_pending_chats'))
  }
}

/** @param {Player} player @param {string} text @param {bigint} timestamp */
function chat(player, text, timestamp) {
  if (!vet(player, text)) return
  const line = compose(player, text, timestamp)
  const { world } = player
  if (world.switches.set.system_chat) world.announce(translate('chat.type.text', player.name, text))
  else for (const each of world.online) deliver(each, line, 'chat')
  player.record('chat', { text })
  countSpam(player)
}

/** A signed whisper goes to both ends as a player's own line. @param {Player} player @param {Player} target @param {string} text */
function whisperSigned(player, target, text) {
  const line = compose(player, text, 0n)
  deliver(player, line, 'msg_command_outgoing', target.name)
  deliver(target, line, 'msg_command_incoming')
}

/**
 * Sends a line that came from a command.
 * @param {World} world
 * @param {Iterable<Player>} audience
 * @param {{ type: string, from: string, text: string, to?: string, byPlayer: boolean }} line `type` is a chat type.
 */
function relay(world, audience, { type, from, text, to, byPlayer }) {
  const name = literal(from)
  if (byPlayer) name.value.insertion = { type: 'string', value: from }
  const packet = {
    message: literal(text),
    type: { chatType: world.version.idIn('chat_type', type) },
    name,
    target: to === undefined ? undefined : literal(to),
  }
  world.broadcast('profileless_chat', packet, audience)
}

module.exports = { chat, checkSeen, countSpam, relay, vet, whisperSigned }
