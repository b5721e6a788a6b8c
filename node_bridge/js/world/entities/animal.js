const { Leash } = require('./leash')
const { Mob } = require('./mob')

/** @import { Player } from '../player/player' */
/** @import { World } from '../world' */
/** @import { Entity, Saved } from './entity' */

/** The movement speed attribute, and what panic multiplies it by. @type {Record<string, { speed: number, panic: number }>} */
const GAITS = {
  sheep: { speed: 0.23, panic: 1.25 },
  cow: { speed: 0.2, panic: 2 },
  pig: { speed: 0.25, panic: 1.25 },
  chicken: { speed: 0.25, panic: 1.4 },
}
const USUAL_GAIT = { speed: 0.25, panic: 1.25 }

const PANIC_TICKS = 40
const PANIC_CAUSES = new Set(['magic', 'cactus', 'in_fire', 'on_fire', 'lava'])
const NEWBORN_AGE = -24000

/** A mob that hunts nothing. It strolls now and then, and runs about when hurt; none flies, dives or fights back. */
class Animal extends Mob {
  /** @type {Leash | null} */
  leash = null
  #panicTicks = 0

  /** @param {World} world @param {string} type */
  constructor(world, type) {
    const gait = GAITS[type] ?? USUAL_GAIT
    super(world, type, gait.speed)
    this.gait = gait
  }

  get experienceReward() {
    return this.baby ? 0 : this.world.random.between(1, 3)
  }

  /** @param {Player[]} viewers */
  showTo(viewers) {
    if (!super.showTo(viewers)) return false
    this.leash?.showTo(viewers)
    return true
  }

  tick() {
    this.leash?.tick()
    super.tick()
  }

  think() {
    if (this.#panicTicks === 0) return this.goAbout()
    this.#panicTicks--
    if (this.legs.idle) this.wander(5, this.speed * this.gait.panic)
  }

  /** What it does when nothing has frightened it. */
  goAbout() {
    if (!this.leash) super.think()
  }

  /** @param {string} cause @param {number} lost @param {Entity} [attacker] */
  suffer(cause, lost, attacker) {
    super.suffer(cause, lost, attacker)
    if (!attacker && !cause.endsWith('_attack') && !PANIC_CAUSES.has(cause)) return
    this.#panicTicks = PANIC_TICKS
    this.legs.stop()
  }

  loot() {
    return this.baby ? [] : super.loot()
  }

  /** @returns {Saved} */
  save() {
    return { ...super.save(), ...(this.leash && { ledBy: this.leash.holderName }) }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    if (data.ledBy) this.leash = new Leash(this, data.ledBy)
  }
}

module.exports = { Animal, NEWBORN_AGE }
