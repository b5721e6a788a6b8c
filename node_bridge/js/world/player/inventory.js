const { alike, resized } = require('../stack')

/** @import { Tables } from '../data/tables' */
/** @import { Stack } from '../stack' */

const CARRIED_SLOTS = 36
const OFF_HAND = 40
const ARMOUR_SLOTS = { head: 39, chest: 38, legs: 37, feet: 36 }

/** A player's 41 slots, numbered as vanilla saves them: hotbar, the other 27, armour from the feet up, off-hand. */
class Inventory {
  /** @type {(Stack | null)[]} */
  slots = new Array(41).fill(null)
  selected = 0

  /** @param {Tables} tables */
  constructor(tables) {
    this.tables = tables
  }

  get held() {
    return this.slots[this.selected]
  }

  /** From head to feet. */
  get worn() {
    return Object.values(ARMOUR_SLOTS).map((slot) => this.slots[slot])
  }

  /** @param {number} hand As in packets: 0 is the main hand. */
  slotOfHand(hand) {
    return hand === 0 ? this.selected : OFF_HAND
  }

  /** @param {number} slot @param {number} [count] */
  shrink(slot, count = 1) {
    const stack = this.slots[slot]
    if (stack) this.slots[slot] = resized(stack, stack.count - count)
  }

  /**
   * Tops up like stacks, those in the hands first, then takes the first empty slots.
   * @param {Stack} stack @returns {Stack | null} What did not fit.
   */
  add(stack) {
    const { slots } = this
    const limit = this.tables.item(stack).stack
    const carried = [...slots.keys()].slice(0, CARRIED_SLOTS)
    const started = new Set([this.selected, OFF_HAND, ...carried].filter((slot) => alike(slots[slot], stack)))
    let left = stack.count
    for (const slot of [...started, ...carried.filter((empty) => !slots[empty])]) {
      const had = slots[slot]?.count ?? 0
      const moved = Math.min(left, limit - had)
      if (moved <= 0) continue
      slots[slot] = resized(stack, had + moved)
      left -= moved
    }
    return resized(stack, left)
  }

  /** @param {(Stack | null)[]} loose Stacks out of their slots, which go in where they fit. */
  save(loose) {
    const copy = new Inventory(this.tables)
    copy.restore(this)
    for (const stack of loose) if (stack) copy.add(stack)
    return { slots: copy.slots, selected: copy.selected }
  }

  /** Windows hold on to `slots`, so it is filled in place. @param {{ slots: (Stack | null)[], selected: number }} saved */
  restore({ slots, selected }) {
    this.slots.splice(0, Infinity, ...slots)
    this.selected = selected
  }
}

module.exports = { ARMOUR_SLOTS, Inventory, OFF_HAND }
