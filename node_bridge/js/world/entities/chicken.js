const { Random } = require('../random')
const { stackOf } = require('../stack')
const { DroppedItem } = require('./item')
const { Livestock } = require('./livestock')

/** @import { World } from '../world' */
/** @import { Saved } from './entity' */

const LAYING_TICKS = 6000

/** It flutters down unhurt, and lays an egg every five to ten minutes. */
class Chicken extends Livestock {
  /** @param {World} world */
  constructor(world) {
    super(world, 'chicken')
    this.eggTicks = this.#nextEgg()
  }

  /** By a stream of its own, so that a flock changes nobody else's luck. */
  #nextEgg() {
    return LAYING_TICKS + new Random(Number.parseInt(this.uuid, 16), this.world.age).between(0, LAYING_TICKS - 1)
  }

  offspring() {
    return new Chicken(this.world)
  }

  tick() {
    super.tick()
    if (this.baby || !this.alive || --this.eggTicks > 0) return
    this.eggTicks = this.#nextEgg()
    new DroppedItem(this.world, stackOf('egg')).spawn(this)
  }

  move() {
    super.move()
    this.fallDistance = 0
    if (!this.onGround && this.velocity.y < 0) this.velocity.y *= 0.6
  }

  /** @returns {Saved} */
  save() {
    return { ...super.save(), eggTicks: this.eggTicks }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    this.eggTicks = data.eggTicks ?? this.eggTicks
  }
}

module.exports = { Chicken }
