const { Arrow } = require('../entities/arrow')
const { ExperienceOrb } = require('../entities/experience')
const { DroppedItem } = require('../entities/item')
const { grown } = require('../space')

/** @import { Player } from './player' */

/** With half a player and half a drop, 1 block between their middles. */
const SMALL_PICKUP_REACH = 0.575

/** Offers the player whatever lies within its reach. @param {Player} player */
function pickUp(player) {
  const reach = player.world.switches.set.small_pickup_box ? SMALL_PICKUP_REACH : 1
  for (const entity of player.world.level.entitiesIn(grown(player.box, reach, 0.5))) {
    if (entity instanceof DroppedItem || entity instanceof ExperienceOrb || entity instanceof Arrow)
      entity.offerTo(player)
  }
}

module.exports = { pickUp }
