const { wake } = require('./sleep')

/** @import { Player } from './player' */

const SURVIVAL = 0
const SPECTATOR = 3
const INVULNERABLE_AND_FLYING = 0x07

/** @param {Player} player */
const gameModeId = (player) => (player.spectator ? SPECTATOR : SURVIVAL)

/** @param {Player} player */
function sendAbilities(player) {
  player.send('abilities', {
    flags: player.spectator ? INVULNERABLE_AND_FLYING : 0,
    flyingSpeed: 0.05,
    walkingSpeed: 0.1,
  })
}

/** @param {Player} player @param {boolean} spectator */
function setSpectator(player, spectator) {
  wake(player, 'command')
  player.spectator = spectator
  player.fallDistance = 0
  player.eating.stop()
  player.setHidden(spectator)
  const gamemode = gameModeId(player)
  player.world.broadcast('player_info', { action: { update_game_mode: true }, data: [{ uuid: player.uuid, gamemode }] })
  player.send('game_state_change', { reason: 'change_game_mode', gameMode: gamemode })
  sendAbilities(player)
}

module.exports = { gameModeId, sendAbilities, setSpectator }
