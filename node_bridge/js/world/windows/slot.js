const { alike, resized } = require('../stack')

/** @import { Tables } from '../data/tables' */
/** @import { Stack } from '../stack' */

/**
 * @typedef {object} SlotRules
 * @property {(stack: Stack) => boolean} [accepts]
 * @property {number} [limit]
 * @property {(taken: Stack) => void} [onTake] Runs after the items have left.
 * @property {boolean} [whole] It gives all that it holds or nothing, as a crafting result does.
 */

/** One square of a window: a place in some list of stacks, with rules for what goes in. */
class Slot {
  /** @param {Tables} tables @param {(Stack | null)[]} store @param {number} index @param {SlotRules} [rules] */
  constructor(tables, store, index, rules = {}) {
    this.tables = tables
    this.store = store
    this.index = index
    this.rules = rules
  }

  get stack() {
    return this.store[this.index]
  }

  set stack(stack) {
    this.store[this.index] = stack
  }

  /** @param {Stack} stack */
  accepts(stack) {
    return this.rules.accepts?.(stack) ?? true
  }

  /** @param {Stack} stack @returns {number} How many of that item it holds when full. */
  limitFor(stack) {
    return Math.min(this.rules.limit ?? Infinity, this.tables.item(stack).stack)
  }

  /** @param {Stack} stack @param {number} [most] @returns {Stack | null} What is left of the stack. */
  insert(stack, most = stack.count) {
    if (!this.accepts(stack) || (this.stack && !alike(this.stack, stack))) return stack
    const had = this.stack?.count ?? 0
    const moved = Math.min(most, stack.count, this.limitFor(stack) - had)
    if (moved <= 0) return stack
    this.stack = resized(stack, had + moved)
    return resized(stack, stack.count - moved)
  }

  /** @param {number} count @returns {Stack | null} */
  take(count) {
    const { stack } = this
    const taken = stack && resized(stack, this.rules.whole ? stack.count : Math.min(count, stack.count))
    if (!stack || !taken) return null
    this.stack = resized(stack, stack.count - taken.count)
    this.rules.onTake?.(taken)
    return taken
  }
}

module.exports = { Slot }
