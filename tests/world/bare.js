const { consoleCommand } = require('../../node_bridge/js/world/commands')
const { loadTables } = require('../../node_bridge/js/world/data/tables')
const { loadVersion } = require('../../node_bridge/js/world/data/version')
const { World } = require('../../node_bridge/js/world/world')
const { TABLES } = require('./stage')

/** A world without sockets, for what no client is told, such as light. @param {object} [settings] */
function bareWorld(settings) {
  const usual = { seed: 1, terrain: 'flat', flat: (settings?.terrain ?? 'flat') === 'flat', viewDistance: 2 }
  const world = new World(loadVersion('1.21.4'), loadTables(TABLES), { ...usual, ...settings })
  const run = (...commands) => commands.map((command) => consoleCommand(world, command)).pop()
  return { world, level: world.level, states: world.states, run }
}

module.exports = { bareWorld }
