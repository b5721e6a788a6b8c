/** @import { World } from '../world' */

/** Counts each player's time without sleep. @param {World} world */
function tickSpawning(world) {
  for (const player of world.players)
    player.ticksSinceRest = player.bed || !player.alive ? 0 : player.ticksSinceRest + 1
}

module.exports = { tickSpawning }
