const { equal, toWire } = require('../stack')
const { OFF_HAND } = require('./inventory')

/** @import { Stack } from '../stack' */
/** @import { Player } from './player' */

/** The inventory's slot for each of the protocol's, after the main hand. */
const SHOWN = [OFF_HAND, 36, 37, 38, 39]

/** What others have been told that a player holds and wears. */
class Equipment {
  /** @type {(Stack | null)[]} */
  #told = new Array(SHOWN.length + 1).fill(null)

  /** @param {Player} player */
  constructor(player) {
    this.player = player
  }

  sync() {
    const { slots, held } = this.player.inventory
    const changed = []
    for (let slot = 0; slot < this.#told.length; slot++) {
      const stack = slot === 0 ? held : slots[SHOWN[slot - 1]]
      if (!equal(stack, this.#told[slot])) changed.push(slot)
      this.#told[slot] = stack
    }
    if (changed.length > 0) this.player.tellOthers('entity_equipment', this.#packet(changed))
  }

  /** @param {Player[]} viewers */
  showTo(viewers) {
    const filled = [...this.#told.keys()].filter((slot) => this.#told[slot])
    if (filled.length > 0) this.player.world.broadcast('entity_equipment', this.#packet(filled), viewers)
  }

  /** @param {number[]} slots */
  #packet(slots) {
    const { id, world } = this.player
    return { entityId: id, equipments: slots.map((slot) => ({ slot, item: toWire(world.version, this.#told[slot]) })) }
  }
}

module.exports = { Equipment }
