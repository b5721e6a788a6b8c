const { DIMENSIONS } = require('../dimensions')
const { literal, translate } = require('../net/text')
const { countSpam, vet } = require('../player/chat')
const { isOperator } = require('../player/game-mode')
const { readBlock, readCell } = require('./arguments')
const { blockMatches, fill, forceload, setblock } = require('./blocks')
const { data } = require('./data')
const { damage, effect, kill, summon, teleport } = require('./entities')
const { clear, give, item } = require('./items')
const players = require('./players')
const { CommandError, Reader, fullId } = require('./reader')
const { readMatches } = require('./selector')
const server = require('./server')
const speech = require('./speech')

/** @import { Player } from '../player/player' */
/** @import { World } from '../world' */
/** @import { Phrase } from './phrase' */

/** @typedef {Phrase | Phrase[]} Reply */

/** Each reads its own arguments and returns its reply. @type {Record<string, (reader: Reader) => Reply>} */
const COMMANDS = {
  ...{ clear, damage, data, effect, execute, fill, forceload, give, item, kill, setblock, summon, teleport },
  ...players,
  ...server,
  ...speech,
  tp: teleport,
}

const FOR_EVERYBODY = ['list', 'msg', 'tell', 'w']
/** Answers to questions, of which the operators are not told. */
const PRIVATE_REPLY = /\.(query|list|seed|conditional)\b/

/** To a player who may not use a command, it does not exist. @param {Reader} reader @returns {Reply} */
function dispatch(reader) {
  const known = reader.player && !isOperator(reader.player) ? FOR_EVERYBODY : Object.keys(COMMANDS)
  return COMMANDS[reader.keyword(known)](reader)
}

/** Only the last condition of a chain reports; an earlier one that fails ends it in silence. @param {Reader} reader @returns {Reply} */
function execute(reader) {
  const word = reader.arg().keyword(['if', 'unless', 'in', 'run'])
  if (word === 'run') return dispatch(reader.arg())
  if (word === 'in') {
    const name = reader.arg().id()
    const dimension = DIMENSIONS.get(name)
    if (!dimension) throw reader.failure('argument.dimension.invalid', fullId(name))
    reader.world = reader.world.in(dimension)
    return execute(reader)
  }
  const counts = reader.arg().keyword(['block', 'entity']) === 'entity'
  const found = counts
    ? readMatches(reader.arg()).length
    : Number(blockMatches(reader.world, readCell(reader.arg()), readBlock(reader.arg())))
  const passed = found > 0 === (word === 'if')
  if (reader.more) return passed ? execute(reader) : []
  const key = `commands.execute.conditional.${passed ? 'pass' : 'fail'}`
  return counts && found > 0 ? reader.say(`${key}_count`, found) : reader.say(key)
}

/** Carries a line out, and tells the other operators what it changed. @param {Reader} reader @returns {Phrase[] | CommandError} */
function perform(reader) {
  const { world, player, sender } = reader
  try {
    const phrases = [dispatch(reader)].flat()
    const others = [...world.online].filter((other) => other !== player && isOperator(other))
    for (const { text } of phrases.filter(({ key }) => !PRIVATE_REPLY.test(key))) {
      world.broadcast(
        'system_chat',
        { content: translate('chat.type.admin', sender, text), isActionBar: false },
        others,
      )
    }
    return phrases
  } catch (error) {
    return error instanceof CommandError ? error : new CommandError(reader.say('command.failed'), `: ${error}`)
  }
}

/** @param {World} world @param {string} text @returns {string} Vanilla's reply, whose lines RCON joins without a break. */
function consoleCommand(world, text) {
  world.record('command', { text })
  const reply = perform(new Reader(world, text.replace(/^\//, ''), null))
  return reply instanceof CommandError ? reply.message : reply.join('')
}

/** @param {Player} player @param {string} text */
function playerCommand(player, text) {
  if (!vet(player, text)) return
  if (isOperator(player)) player.record('command', { text })
  const reply = perform(new Reader(player.world, text, player))
  if (reply instanceof CommandError) {
    player.tell(reply.phrase.text)
    if (reply.excerpt) player.tell(literal(reply.excerpt))
  } else {
    for (const phrase of reply) player.tell(phrase.text)
  }
  countSpam(player)
}

module.exports = { consoleCommand, playerCommand }
