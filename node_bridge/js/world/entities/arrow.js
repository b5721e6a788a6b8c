const { MIN_Y, grown } = require('../space')
const { isClear } = require('./collision')
const { Missile } = require('./missile')

/** @import { Player } from '../player/player' */
/** @import { Stack } from '../stack' */
/** @import { World } from '../world' */
/** @import { Saved } from './entity' */
/** @import { Living } from './living' */

const STUCK_LIFETIME = 1200
const TRACKING_INTERVAL = 20
/** It quivers for this long in a block, and cannot be picked up. */
const SHAKE_TICKS = 7
const TRIDENT_DAMAGE = 8

/** An arrow, in flight or stuck in a block. */
class Arrow extends Missile {
  /** Its damage for each block per tick of speed. */
  power = 2
  /** The effect that it gives, and for how many ticks. @type {[string, number] | null} */
  tip = null
  /** From a fully drawn bow. */
  critical = false
  /** What a player paid for it, and anybody may pick up. @type {Stack | null} */
  stack = null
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
    this.critical = false
    this.#stick(true)
  }

  /** @param {Player} player Who is close enough to take it. */
  offerTo(player) {
    if (!this.stack || !this.onGround || this.#stuckTicks < SHAKE_TICKS || player.inventory.add(this.stack)) return
    this.tellOthers('collect', { collectedEntityId: this.id, collectorEntityId: player.id, pickupItemCount: 1 })
    player.record('picked_up', { item: this.stack.name, count: 1, entity: this.id, thrower: null })
    this.remove()
  }

  /** @param {Living} victim @param {number} speed */
  strike(victim, speed) {
    const damage = Math.ceil(speed * this.power)
    const bonus = this.critical ? this.world.random.between(0, Math.floor(damage / 2) + 1) : 0
    if (victim.type === 'enderman' || !victim.hurt('arrow', damage + bonus, this.shooter, this)) return false
    if (this.tip) victim.effects.give(this.tip[0], 1, this.tip[1])
    return true
  }

  /** @returns {Saved} */
  save() {
    const { power, tip, critical, stack } = this
    return { ...super.save(), power, tip, critical, stack, stuckTicks: this.#stuckTicks }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    this.power = data.power
    this.tip = data.tip ?? null
    this.critical = data.critical ?? false
    this.stack = data.stack ?? null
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
