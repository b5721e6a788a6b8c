const { MIN_Y, grown } = require('../space')
const { isClear } = require('./collision')
const { Missile } = require('./missile')

/** @import { World } from '../world' */
/** @import { Saved } from './entity' */
/** @import { Living } from './living' */

const STUCK_LIFETIME = 1200
const TRACKING_INTERVAL = 20
const TRIDENT_DAMAGE = 8

/** An arrow, in flight or stuck in a block. Nobody can pick it up. */
class Arrow extends Missile {
  /** Its damage for each block per tick of speed. */
  power = 2
  /** The effect that it gives, and for how many ticks. @type {[string, number] | null} */
  tip = null
  #stuckTicks = 0

  /** @param {World} world @param {Living} [shooter] */
  constructor(world, shooter, type = 'arrow') {
    super(world, type, 0.5, shooter)
  }

  tick() {
    super.tick()
    if (this.onGround && !this.resting)
      this.#stick(!isClear(this.world, grown([this.x, this.y, this.z, this.x, this.y, this.z], 0.06)))
    if (this.onGround) this.#stuckTicks++
    else this.fly()
    if (this.#stuckTicks >= STUCK_LIFETIME || this.y < MIN_Y - 64) this.remove()
    else this.track(TRACKING_INTERVAL)
  }

  /** @param {boolean} stuck */
  #stick(stuck) {
    this.onGround = this.resting = stuck
    this.velocity = { x: 0, y: 0, z: 0 }
    this.jolted = true
    this.setMetadata('in_ground', 'boolean', stuck)
  }

  land() {
    this.#stick(true)
  }

  /** @param {Living} victim @param {number} speed */
  strike(victim, speed) {
    if (!victim.hurt('arrow', Math.ceil(speed * this.power), this.shooter, this)) return false
    if (this.tip) victim.effects.give(this.tip[0], 1, this.tip[1])
    return true
  }

  /** @returns {Saved} */
  save() {
    return { ...super.save(), power: this.power, tip: this.tip, stuckTicks: this.#stuckTicks }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    this.power = data.power
    this.tip = data.tip ?? null
    this.#stuckTicks = data.stuckTicks
  }
}

class Trident extends Arrow {
  waterDrag = 0.99

  /** @param {World} world @param {Living} [shooter] */
  constructor(world, shooter) {
    super(world, shooter, 'trident')
  }

  /** @param {Living} victim */
  strike(victim) {
    return victim.hurt('trident', TRIDENT_DAMAGE, this.shooter, this)
  }
}

module.exports = { Arrow, Trident }
