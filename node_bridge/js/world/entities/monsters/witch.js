const { distance } = require('../../space')
const { SplashPotion } = require('../splash-potion')
const { Monster } = require('./monster')

/** @import { World } from '../../world' */
/** @import { Entity } from '../entity' */
/** @import { Living } from '../living' */

const THROWING_RANGE = 10
const TICKS_BETWEEN_THROWS = 60
const DRINKING_TICKS = 32
const DRAUGHT_TICKS = 3600
const MAGIC_TAKEN = 0.15

/** It throws potions, and drinks them to heal, to hurry, and against fire and water. */
class Witch extends Monster {
  #aimedFor = 0
  /** @type {{ effect: string, doneAt: number } | null} */
  #drink = null

  /** @param {World} world */
  constructor(world) {
    super(world, 'witch', { speed: 0.25, damage: 0, range: 16 })
  }

  think() {
    if (!this.#drink) {
      const effect = this.#thirst()
      if (effect) this.#drink = { effect, doneAt: this.ticks + DRINKING_TICKS }
    } else if (this.ticks >= this.#drink.doneAt) {
      const { effect } = this.#drink
      this.effects.give(effect, 1, effect === 'instant_health' ? 1 : DRAUGHT_TICKS)
      this.#drink = null
    }
    this.setMetadata('using_item', 'boolean', this.#drink !== null)
    super.think()
    if (this.#drink) this.legs.stop()
  }

  /** @returns {string | null} The effect that it drinks for now. */
  #thirst() {
    const { effects, target, world } = this
    /** @param {string} effect @param {number} chance */
    const takes = (effect, chance) => (effects.level(effect) === 0 && world.random.chance(chance) ? effect : null)
    return (
      (this.surroundings.water > this.eyeHeight && takes('water_breathing', 0.15)) ||
      (this.fireTicks > 0 && takes('fire_resistance', 0.15)) ||
      (this.health < this.maxHealth && takes('instant_health', 0.05)) ||
      (target && distance(this, target) > 11 ? takes('speed', 0.5) : null)
    )
  }

  /** @param {Living} target */
  hunt(target) {
    const seen = this.sees(target)
    if (seen && distance(this, target) <= THROWING_RANGE) this.legs.stop()
    else this.pursue(target)
    if (++this.#aimedFor < TICKS_BETWEEN_THROWS || !seen) return
    this.#aimedFor = 0
    if (this.#drink) return
    this.face(target)
    // Vanilla aims 1.1 below the eyes as measured from its own feet, and throws from its eyes.
    const mark = { x: target.x, y: target.eyes.y - 1.1 + this.eyeHeight - 0.1, z: target.z }
    new SplashPotion(this.world, this, this.#brewFor(target)).launch(this, mark, 0.75, 8)
  }

  /** @param {Living} target */
  #brewFor(target) {
    const gap = Math.hypot(target.x - this.x, target.z - this.z)
    /** @param {string} effect */
    const lacks = (effect) => target.effects.level(effect) === 0
    if (gap >= 8 && lacks('slowness')) return 'slowness'
    if (target.health >= 8 && lacks('poison')) return 'poison'
    return gap <= 3 && lacks('weakness') && this.world.random.chance(0.25) ? 'weakness' : 'harming'
  }

  /** @param {string} cause @param {number} amount @param {Entity} [attacker] @param {Entity} [missile] @returns {boolean} */
  hurt(cause, amount, attacker, missile) {
    return (
      attacker !== this && super.hurt(cause, cause.endsWith('magic') ? amount * MAGIC_TAKEN : amount, attacker, missile)
    )
  }
}

module.exports = { Witch }
