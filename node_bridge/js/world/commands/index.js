const { readBlock, readCell } = require('./arguments')
const { blockMatches, fill, forceload, setblock } = require('./blocks')
const { data } = require('./data')
const { damage, effect, kill, summon, teleport } = require('./entities')
const { clear, give, item } = require('./items')
const { CommandError, Reader } = require('./reader')
const { readMatches } = require('./selector')
const server = require('./server')

/** @import { World } from '../world' */

/** Each reads its own arguments and returns its reply. @type {Record<string, (reader: Reader) => string>} */
const COMMANDS = {
  ...{ clear, damage, data, effect, execute, fill, forceload, give, item, kill, setblock, summon, teleport },
  ...server,
  tp: teleport,
}

/** @param {Reader} reader @returns {string} */
function dispatch(reader) {
  return COMMANDS[reader.keyword(Object.keys(COMMANDS))](reader)
}

/** Only the last condition of a chain reports; an earlier one that fails ends it in silence. @param {Reader} reader @returns {string} */
function execute(reader) {
  const word = reader.arg().keyword(['if', 'unless', 'run'])
  if (word === 'run') return dispatch(reader.arg())
  const counts = reader.arg().keyword(['block', 'entity']) === 'entity'
  const found = counts
    ? readMatches(reader.arg()).length
    : Number(blockMatches(reader.world, readCell(reader.arg()), readBlock(reader.arg())))
  const passed = found > 0 === (word === 'if')
  if (reader.more) return passed ? execute(reader) : ''
  const key = `commands.execute.conditional.${passed ? 'pass' : 'fail'}`
  return counts && found > 0 ? reader.say(`${key}_count`, found) : reader.say(key)
}

/** Runs one line as the console. @param {World} world @param {string} text @returns {string} Vanilla's reply. */
function runCommand(world, text) {
  world.record('command', { text })
  const reader = new Reader(world, text.replace(/^\//, ''))
  try {
    return dispatch(reader)
  } catch (error) {
    return error instanceof CommandError ? error.message : `${reader.say('command.failed')}: ${error}`
  }
}

module.exports = { runCommand }
