// What is saved of a player beyond what is saved of any living thing.
const { standingPlaceBy } = require('./sleep')

/** @import { Saved } from '../entities/entity' */
/** @import { Player } from './player' */

/** A sleeper is saved as standing by the bed, and what is on the cursor or in a crafting grid as carried. @param {Player} player */
function savePlayer(player) {
  const { name, gameMode, hasDied, respawnBed, ticksSinceRest, bed } = player
  const { food, saturation, exhaustion } = player.hunger
  const { level, points, total } = player.experience
  return {
    ...(bed && standingPlaceBy(player.world, bed)),
    ...{ name, gameMode, hasDied, respawnBed, ticksSinceRest },
    dimension: player.world.dimension.name,
    ...(player.seat.boat && { boat: player.seat.boat.save() }),
    portalCooldown: player.portalWait.cooldown,
    hunger: { food, saturation, exhaustion },
    experience: { level, points, total },
    inventory: player.inventory.save(player.window.loose),
  }
}

/** @param {Player} player @param {Saved} data */
function restorePlayer(player, data) {
  const { gameMode, hasDied, respawnBed, ticksSinceRest } = data
  Object.assign(player, { gameMode, hasDied, respawnBed, ticksSinceRest })
  player.portalWait.cooldown = data.portalCooldown ?? 0
  Object.assign(player.hunger, data.hunger)
  Object.assign(player.experience, data.experience)
  player.inventory.restore(data.inventory)
  player.setHidden(player.spectator || !player.alive)
}

module.exports = { restorePlayer, savePlayer }
