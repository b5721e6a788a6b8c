const { stackOf, withCount, wornBy } = require('../stack')
const { DRINKS } = require('./eating')
const { ARMOUR_SLOTS, OFF_HAND } = require('./inventory')
const { giveOrToss, toss } = require('./tossing')

/** @import { Player } from './player' */

const STATUS_MAIN_HAND_BROKE = 47
const STATUS_OFF_HAND_BROKE = 48

/** @param {Player} player @param {number} a @param {number} b */
function swapSlots({ inventory: { slots } }, a, b) {
  const first = slots[a]
  slots[a] = slots[b]
  slots[b] = first
}

/** @param {Player} player */
function swapHands(player) {
  if (player.spectator) return
  swapSlots(player, player.inventory.selected, OFF_HAND)
  player.eating.stop()
  player.wielding.stop()
}

/** The drop key. @param {Player} player @param {boolean} wholeStack */
function dropHeld(player, wholeStack) {
  const { inventory } = player
  const { held } = inventory
  if (!held || player.spectator) return
  const count = wholeStack ? held.count : 1
  inventory.shrink(inventory.selected, count)
  // Vanilla takes it that the client emptied the slot itself, and sends no update.
  player.window.assumeKnown(inventory.selected)
  toss(player, withCount(held, count))
}

/** A right click with food, a drink or armour. @param {Player} player @param {number} slot */
function eatOrWear(player, slot) {
  const stack = player.inventory.slots[slot]
  if (!stack) return
  const { food = DRINKS[stack.name], wear, places } = player.world.tables.item(stack)
  if (food) player.eating.start(slot, stack.name, food)
  else if (wear && !places) swapSlots(player, slot, ARMOUR_SLOTS[wear])
}

/** Wears down the tool in a hand, if there is one. @param {Player} player @param {number} slot @param {number} uses @param {number} [life] For an item that is not in the table of tools. */
function wearTool(player, slot, uses, life) {
  const { slots } = player.inventory
  const stack = slots[slot]
  const durability = life ?? player.world.tables.item(stack).tool?.durability
  if (!stack || !durability || player.creative) return
  slots[slot] = wornBy(stack, uses, durability, player.world.random)
  if (!slots[slot]) player.announceStatus(slot === OFF_HAND ? STATUS_OFF_HAND_BROKE : STATUS_MAIN_HAND_BROKE)
}

/** One of what a hand holds becomes another item, as a bucket that is filled. @param {Player} player @param {number} slot @param {string} item */
function exchange(player, slot, item) {
  const { inventory } = player
  if (player.creative && inventory.slots.some((stack) => stack?.name === item)) return
  if (!player.creative) inventory.shrink(slot)
  if (inventory.slots[slot]) giveOrToss(player, stackOf(item))
  else inventory.slots[slot] = stackOf(item)
  player.record('filled', { item, count: 1 })
}

module.exports = { dropHeld, eatOrWear, exchange, swapHands, wearTool }
