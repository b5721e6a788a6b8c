// What a click should change, which a game client sends along with it. Vanilla runs the click itself, but a server
// may go by this alone. It is never taken for the result: `Slots` holds only what the server sent.
const { alike } = require('../senses/stacks')

/** @typedef {import('../senses/slots').Stack} Stack */

const OUTSIDE = -999
const RIGHT = 1
const MODE = { pick: 0, shift: 1, swap: 2 }
const CARRIED = 36
const FIRST_CARRIED = 9
const HOTBAR = 9

/** @param {NonNullable<Stack>} stack @param {number} count @returns {Stack} */
const resized = (stack, count) => (count > 0 ? { ...stack, count } : null)

/** The open window as it should be after the clicks so far. */
class ClickPrediction {
  /** @param {Pick<import('../senses/slots').Slots, 'window' | 'inventory' | 'cursor'>} known @param {(item: string) => number} stackSize */
  constructor({ window, inventory, cursor }, stackSize) {
    const carried = inventory.slice(FIRST_CARRIED, FIRST_CARRIED + CARRIED)
    this.slots = window?.slots ? [...window.slots, ...carried] : [...inventory]
    this.firstCarried = window?.slots?.length ?? FIRST_CARRIED
    this.cursor = cursor
    this.stackSize = stackSize
  }

  /** @param {number} slot @param {number} button @param {number} mode @returns {number[]} The slots that change. */
  click(slot, button, mode) {
    const before = [...this.slots]
    if (mode === MODE.pick) this.#pick(slot, button === RIGHT)
    if (mode === MODE.shift) this.#shift(slot)
    if (mode === MODE.swap) {
      const key = this.firstCarried + CARRIED - HOTBAR + button
      this.slots[slot] = before[key]
      this.slots[key] = before[slot]
    }
    return [...before.keys()].filter((number) => before[number] !== this.slots[number])
  }

  /** @param {number} slot @param {boolean} right */
  #pick(slot, right) {
    const { cursor } = this
    const stack = this.slots[slot]
    if (!cursor) {
      if (!stack) return
      const taken = right ? Math.ceil(stack.count / 2) : stack.count
      this.cursor = resized(stack, taken)
      this.slots[slot] = resized(stack, stack.count - taken)
    } else if (slot === OUTSIDE) {
      this.cursor = resized(cursor, right ? cursor.count - 1 : 0)
    } else if (!stack || alike(stack, cursor)) {
      this.cursor = this.#add(slot, cursor, right ? 1 : cursor.count)
    } else {
      this.cursor = stack
      this.slots[slot] = cursor
    }
  }

  /** Between the window's own slots and the carried ones, onto like stacks first. @param {number} slot */
  #shift(slot) {
    const own = [...this.slots.keys()].slice(0, this.firstCarried)
    const carried = [...this.slots.keys()].slice(this.firstCarried, this.firstCarried + CARRIED).reverse()
    const targets = slot < this.firstCarried ? carried : own
    const piles = targets.filter((target) => alike(this.slots[target], this.slots[slot]))
    for (const target of [...piles, ...targets.filter((target) => !this.slots[target])]) {
      const rest = this.slots[slot]
      if (rest) this.slots[slot] = this.#add(target, rest, rest.count)
    }
  }

  /** @param {number} slot @param {NonNullable<Stack>} stack @param {number} most @returns {Stack} What is left. */
  #add(slot, stack, most) {
    const there = this.slots[slot]?.count ?? 0
    const moved = Math.min(most, this.stackSize(stack.item) - there)
    if (moved <= 0) return stack
    this.slots[slot] = resized(stack, there + moved)
    return resized(stack, stack.count - moved)
  }
}

module.exports = { ClickPrediction }
