const { MIN_Y, beside, cellOf } = require('../space')
const { stackOf } = require('../stack')
const { Entity } = require('./entity')
const { popItem } = require('./item')

/** @import { World } from '../world' */
/** @import { Saved } from './entity' */

const SIZE = 0.98
const GRAVITY = 0.04
const DRAG = 0.98
const TRACKING_INTERVAL = 20

/** Sand or gravel on its way down. */
class FallingBlock extends Entity {
  /** @param {World} world @param {number} [state] */
  constructor(world, state = world.states.id('sand')) {
    super(world, 'falling_block', SIZE, SIZE)
    this.objectData = state
  }

  tick() {
    super.tick()
    this.velocity.y -= GRAVITY
    this.advance(0)
    this.velocity.y *= DRAG
    if (this.onGround) this.#land()
    else if (this.y < MIN_Y - 64) this.remove()
    else this.track(TRACKING_INTERVAL)
  }

  /** On a torch or a slab it breaks into an item. */
  #land() {
    const { world } = this
    const { level, states, tables } = world
    const cell = cellOf(this)
    const [free, hollow] = [cell, beside(cell, 'down')].map((pos) => tables.blocks[level.nameAt(pos)].replaceable)
    this.remove()
    if (free && !hollow) level.set(cell, this.objectData)
    else popItem(world, cell, stackOf(states.name(this.objectData)))
  }

  /** @returns {Saved} */
  save() {
    return { ...super.save(), state: this.objectData }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    this.objectData = data.state
  }
}

module.exports = { FallingBlock }
