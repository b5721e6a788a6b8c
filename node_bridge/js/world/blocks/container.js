const { popItem } = require('../entities/item')

/** @import { Pos } from '../space' */
/** @import { Stack } from '../stack' */
/** @import { World } from '../world' */

/** The items inside a block. */
class Container {
  /** @param {World} world @param {Pos} pos @param {string} kind The block's name. @param {number} size */
  constructor(world, pos, kind, size) {
    this.world = world
    this.pos = pos
    this.kind = kind
    /** @type {(Stack | null)[]} */
    this.slots = new Array(size).fill(null)
  }

  /** Only some containers work by themselves. */
  tick() {}

  /** @returns {Record<string, any>} Plain JSON. */
  save() {
    return { pos: this.pos, kind: this.kind, slots: [...this.slots] }
  }

  /** @param {Record<string, any>} saved */
  restore(saved) {
    this.slots = [...saved.slots]
  }

  /** Unlike a block's own drop, spilled contents can be picked up at once. */
  spill() {
    for (const stack of this.slots) if (stack) popItem(this.world, this.pos, stack, 0)
    this.slots.fill(null)
  }
}

module.exports = { Container }
