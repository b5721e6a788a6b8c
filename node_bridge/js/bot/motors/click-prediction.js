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
const RESULT = 0
/** A merchant's slots. */
const [PAYMENT, GOODS] = [[0, 1], 2]
/** What an ingredient leaves behind. @type {Record<string, string | undefined>} */
const REMAINDERS = {
  ...{ milk_bucket: 'bucket', water_bucket: 'bucket', lava_bucket: 'bucket' },
  ...{ honey_bottle: 'glass_bottle', dragon_breath: 'glass_bottle' },
}

/** @param {NonNullable<Stack>} stack @param {number} count @returns {Stack} */
const resized = (stack, count) => (count > 0 ? { ...stack, count } : null)

/** The open window as it should be after the clicks so far. */
class ClickPrediction {
  /** @param {Pick<import('../senses/slots').Slots, 'window' | 'inventory' | 'cursor'>} known @param {(item: string) => number} stackSize */
  constructor({ window, inventory, cursor }, stackSize) {
    const carried = inventory.slice(FIRST_CARRIED, FIRST_CARRIED + CARRIED)
    this.slots = window?.slots ? [...window.slots, ...carried] : [...inventory]
    this.firstCarried = window?.slots?.length ?? FIRST_CARRIED
    /** How many slots after the first are a crafting grid. */
    this.gridCells = window ? (window.type === 'crafting' ? 9 : 0) : 4
    this.price = window?.price
    this.cursor = cursor
    this.stackSize = stackSize
  }

  /** @param {number} slot @param {number} button @param {number} mode @returns {number[]} The slots that change. */
  click(slot, button, mode) {
    const before = [...this.slots]
    const crafts = slot === RESULT && this.gridCells > 0
    const buys = slot === GOODS && this.price !== undefined
    if (mode === MODE.pick && (crafts || buys)) this.#pickResult(slot)
    else if (mode === MODE.pick) this.#pick(slot, button === RIGHT)
    if (mode === MODE.shift) this.#shift(slot)
    if (mode === MODE.swap) {
      const key = this.firstCarried + CARRIED - HOTBAR + button
      this.slots[slot] = before[key]
      this.slots[key] = before[slot]
    }
    const taken = before[slot] && before[slot] !== this.slots[slot]
    if (crafts && taken) this.#useIngredients()
    if (buys && taken) this.#pay()
    return [...before.keys()].filter((number) => before[number] !== this.slots[number])
  }

  /** A result is taken whole or not at all. @param {number} slot */
  #pickResult(slot) {
    const made = this.slots[slot]
    if (!made || (this.cursor && !alike(made, this.cursor))) return
    const count = made.count + (this.cursor?.count ?? 0)
    if (count > this.stackSize(made.item)) return
    this.cursor = resized(made, count)
    this.slots[slot] = null
  }

  /** For one trade. The two parts of a price may lie either way round. */
  #pay() {
    const order = this.slots[PAYMENT[0]]?.item === this.price?.[0].item ? PAYMENT : [...PAYMENT].reverse()
    for (const [part, { item, count }] of (this.price ?? []).entries()) {
      const stack = this.slots[order[part]]
      if (stack?.item === item) this.slots[order[part]] = resized(stack, stack.count - count)
    }
  }

  /** For one craft, as the game's client has it: only the server knows whether the grid makes another. */
  #useIngredients() {
    for (let cell = 1; cell <= this.gridCells; cell++) {
      const stack = this.slots[cell]
      if (!stack) continue
      this.slots[cell] = resized(stack, stack.count - 1)
      const item = REMAINDERS[stack.item]
      if (item && this.slots[cell]) this.#spread({ item, count: 1 }, this.#carried)
      else if (item) this.slots[cell] = { item, count: 1 }
    }
  }

  get #carried() {
    return [...this.slots.keys()].slice(this.firstCarried, this.firstCarried + CARRIED).reverse()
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

  /** Between the window's own slots and the carried ones. @param {number} slot */
  #shift(slot) {
    const own = [...this.slots.keys()].slice(0, this.firstCarried)
    this.slots[slot] = this.#spread(this.slots[slot], slot < this.firstCarried ? this.#carried : own)
  }

  /** Onto like stacks first. @param {Stack} stack @param {number[]} targets @returns {Stack} What is left. */
  #spread(stack, targets) {
    const piles = targets.filter((target) => alike(this.slots[target], stack))
    let rest = stack
    for (const target of [...piles, ...targets.filter((target) => !this.slots[target])]) {
      if (rest) rest = this.#add(target, rest, rest.count)
    }
    return rest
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
