const { fromWire } = require('../stack')
const { wake } = require('./sleep')
const { toss } = require('./tossing')

/** @import { WireStack } from '../stack' */
/** @import { Player } from './player' */

/** @type {Record<string, number>} */
const IDS = { survival: 0, creative: 1, adventure: 2, spectator: 3 }
/** Invulnerable 1, flying 2, may fly 4, builds instantly 8. @type {Record<string, number>} */
const ABILITIES = { survival: 0, creative: 0x0d, adventure: 0, spectator: 0x07 }
const GAME_MODES = Object.keys(IDS)
const STATUS_NO_PERMISSIONS = 24
const STATUS_ALL_PERMISSIONS = 28

/** @param {Player} player */
const gameModeId = (player) => IDS[player.gameMode]

/** @param {Player} player */
const isOperator = (player) => player.world.operators.has(player.name.toLowerCase())

/** @param {Player} player */
function sendAbilities(player) {
  player.send('abilities', { flags: ABILITIES[player.gameMode], flyingSpeed: 0.05, walkingSpeed: 0.1 })
}

/** @param {Player} player */
function sendPermissions(player) {
  const entityStatus = isOperator(player) ? STATUS_ALL_PERMISSIONS : STATUS_NO_PERMISSIONS
  player.send('entity_status', { entityId: player.id, entityStatus })
}

/** @param {Player} player @param {string} mode */
function setGameMode(player, mode) {
  wake(player, 'command')
  player.gameMode = mode
  player.fallDistance = 0
  player.eating.stop()
  player.setHidden(player.spectator)
  const gamemode = IDS[mode]
  player.world.broadcast('player_info', { action: { update_game_mode: true }, data: [{ uuid: player.uuid, gamemode }] })
  player.send('game_state_change', { reason: 'change_game_mode', gameMode: gamemode })
  sendAbilities(player)
}

/** A creative client says what a slot holds, and gets no answer. A negative slot drops it. @param {Player} player @param {{ slot: number, item: WireStack }} packet */
function conjure(player, { slot, item }) {
  if (!player.creative) return player.refuse('conjure', 'not_creative')
  const { world, inventoryWindow: window } = player
  const stack = fromWire(world.version, item)
  if (stack && stack.count > world.tables.item(stack).stack) return player.refuse('conjure', 'overstacked')
  if (slot < 0 && stack) toss(player, stack)
  if (slot < 1 || slot >= window.slots.length) return
  window.slots[slot].stack = stack
  window.believed[slot] = stack
  window.refresh()
}

module.exports = {
  GAME_MODES,
  conjure,
  gameModeId,
  isOperator,
  sendAbilities,
  sendPermissions,
  setGameMode,
}
