const { ARMOUR_SLOTS, OFF_HAND } = require('../player/inventory')
const { giveOrToss } = require('../player/tossing')
const { resized, stackOf } = require('../stack')
const { findRecipe } = require('./recipes')
const { Window } = require('./window')

/** @import { Player } from '../player/player' */
/** @import { Pos } from '../space' */
/** @import { Stack } from '../stack' */
/** @import { Span } from './window' */

const RESULT = 0
const FIRST_ARMOUR = 5

/** A window that begins with a result and a grid. The grid is the player's alone, even at a shared table. */
class CraftingWindow extends Window {
  /** @type {(Stack | null)[]} */
  #result = [null]
  /** The grid that the result was worked out for. @type {(Stack | null)[]} */
  #judged

  /** @param {Player} player @param {number} id @param {Pos | null} pos @param {number} size Cells along a side. */
  constructor(player, id, pos, size) {
    super(player, id, pos)
    /** @type {(Stack | null)[]} */
    this.grid = new Array(size * size).fill(null)
    this.#judged = [...this.grid]
    this.addSlot(this.#result, 0, { accepts: () => false, whole: true, onTake: (taken) => this.#craft(taken) })
    for (const cell of this.grid.keys()) this.addSlot(this.grid, cell)
  }

  /** The result is pushed after every change to the grid, even when it stays the same. */
  refresh() {
    if (this.grid.every((stack, cell) => stack === this.#judged[cell])) return
    this.#judged = [...this.grid]
    const recipe = findRecipe(
      this.player.world.tables.crafting,
      this.grid.map((stack) => stack?.name ?? null),
    )
    this.#result[0] = recipe ? stackOf(recipe.result, recipe.count) : null
    this.sendSlot(RESULT)
  }

  /** @param {Stack} taken */
  #craft(taken) {
    const { player, grid } = this
    player.record('crafted', { item: taken.name, count: taken.count })
    grid.forEach((stack, cell) => {
      if (!stack) return
      grid[cell] = resized(stack, stack.count - 1)
      const { remainder } = player.world.tables.item(stack)
      if (remainder && grid[cell]) giveOrToss(player, stackOf(remainder))
      else if (remainder) grid[cell] = stackOf(remainder)
    })
    this.refresh()
  }

  /** @param {number} number @param {Stack} stack @returns {Span[]} */
  destinations(number, stack) {
    return number === RESULT ? [this.playerSpan(true)] : super.destinations(number, stack)
  }

  get loose() {
    return [this.cursor, ...this.grid]
  }

  close() {
    super.close()
    for (const stack of this.grid) if (stack) this.giveBack(stack)
    this.grid.fill(null)
    this.#judged.fill(null)
    this.#result[0] = null
  }
}

/** Window 0, which is open whenever no other is. */
class InventoryWindow extends CraftingWindow {
  /** @param {Player} player */
  constructor(player) {
    super(player, 0, null, 2)
    const { inventory, world } = player
    for (const [part, index] of Object.entries(ARMOUR_SLOTS)) {
      this.addSlot(inventory.slots, index, { limit: 1, accepts: (stack) => world.tables.item(stack).wear === part })
    }
    this.addPlayerSlots()
    this.addSlot(inventory.slots, OFF_HAND)
  }

  /** @param {number} number @param {Stack} stack @returns {Span[]} */
  destinations(number, stack) {
    const usual = super.destinations(number, stack)
    return number < this.playerStart ? usual : [{ from: FIRST_ARMOUR, to: this.playerStart }, ...usual]
  }
}

class TableWindow extends CraftingWindow {
  /** @param {Player} player @param {number} id @param {Pos} pos */
  constructor(player, id, pos) {
    super(player, id, pos, 3)
    this.addPlayerSlots()
  }

  /** @param {number} number @param {Stack} stack @returns {Span[]} */
  destinations(number, stack) {
    const usual = super.destinations(number, stack)
    return number < this.playerStart ? usual : [{ from: RESULT + 1, to: this.playerStart }, ...usual]
  }
}

module.exports = { InventoryWindow, TableWindow }
