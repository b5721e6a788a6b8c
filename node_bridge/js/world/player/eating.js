const { stackOf } = require('../stack')
const { OFF_HAND } = require('./inventory')
const { giveOrToss } = require('./tossing')

/** @import { Food } from '../data/tables' */
/** @import { Player } from './player' */

const STATUS_FINISHED_USING = 9
const USING_MAIN_HAND = 0x01
const USING_OFF_HAND = 0x03

/** What is drunk and is no food. Every potion here is plain water. @type {Record<string, Food | undefined>} */
const DRINKS = {
  milk_bucket: { points: 0, saturation: 0, ticks: 32, always: true, leaves: 'bucket' },
  potion: { points: 0, saturation: 0, ticks: 32, always: true, leaves: 'glass_bottle' },
}

class Eating {
  /** @type {{ slot: number, item: string, food: Food, ticksLeft: number } | null} */
  #meal = null

  /** @param {Player} player */
  constructor(player) {
    this.player = player
  }

  get active() {
    return this.#meal !== null
  }

  /** @param {number} slot @param {string} item @param {Food} food */
  start(slot, item, food) {
    const { player } = this
    if (this.#meal || player.wielding.use) return
    if (player.hunger.full && !food.always && !player.creative) {
      player.refuse('eat', 'not_hungry')
      return
    }
    this.#meal = { slot, item, food, ticksLeft: food.ticks }
    player.setMetadata('living_entity_flags', 'byte', slot === OFF_HAND ? USING_OFF_HAND : USING_MAIN_HAND)
  }

  stop() {
    this.#meal = null
    this.player.setMetadata('living_entity_flags', 'byte', 0)
  }

  stopUnlessHeld() {
    if (!this.#meal) return
    const { slot, item } = this.#meal
    const { slots, selected } = this.player.inventory
    if ((slot !== OFF_HAND && slot !== selected) || slots[slot]?.name !== item) this.stop()
  }

  tick() {
    this.stopUnlessHeld()
    if (!this.#meal || --this.#meal.ticksLeft > 0) return
    const { player } = this
    const { inventory, world } = player
    const { slot, item, food } = this.#meal
    this.stop()
    if (!world.switches.set.silent_meals) {
      player.send('entity_status', { entityId: player.id, entityStatus: STATUS_FINISHED_USING })
    }
    player.feed(food.points, food.saturation)
    for (const { effect, level, ticks, chance } of food.effects ?? []) {
      if (world.random.chance(chance)) player.effects.give(effect, level, ticks)
    }
    if (item === 'milk_bucket') player.effects.clear()
    player.record(DRINKS[item] ? 'used' : 'ate', { item })
    if (player.creative) return
    inventory.shrink(slot)
    if (!food.leaves) return
    if (inventory.slots[slot]) giveOrToss(player, stackOf(food.leaves))
    else inventory.slots[slot] = stackOf(food.leaves)
  }
}

module.exports = { DRINKS, Eating }
