const { armourOf } = require('../entities/armour')
const { wornBy } = require('../stack')
const { ARMOUR_SLOTS } = require('./inventory')

/** @import { Armour } from '../entities/armour' */
/** @import { Player } from './player' */

const STATUS_HELMET_BROKE = 49

/** @param {Player} player @returns {Armour} */
function wornArmour({ inventory }) {
  const total = { points: 0, toughness: 0 }
  for (const piece of inventory.worn.map(armourOf)) {
    total.points += piece?.points ?? 0
    total.toughness += piece?.toughness ?? 0
  }
  return total
}

/** Every piece loses a quarter of the blow, and at least 1. @param {Player} player @param {number} blow */
function wearArmour(player, blow) {
  const { slots } = player.inventory
  Object.values(ARMOUR_SLOTS).forEach((slot, place) => {
    const stack = slots[slot]
    if (!stack || !armourOf(stack, place)) return
    const durability = player.world.version.data.itemsByName[stack.name].maxDurability ?? Infinity
    slots[slot] = wornBy(stack, Math.max(1, Math.floor(blow / 4)), durability, player.world.random, true)
    if (!slots[slot]) player.announceStatus(STATUS_HELMET_BROKE + place)
  })
}

module.exports = { wearArmour, wornArmour }
