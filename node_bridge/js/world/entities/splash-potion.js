const { MIN_Y, distance, grown } = require('../space')
const { Living } = require('./living')
const { Missile } = require('./missile')

/** @import { World } from '../world' */

const SPLASH = 4
const HARMING = 6
/** @type {Record<string, number>} */
const DURATIONS = { slowness: 1800, poison: 900, weakness: 1800 }
const TRACKING_INTERVAL = 10

/** A witch's potion. It works in full on whoever it hits, and less the farther off a body stands. */
class SplashPotion extends Missile {
  saved = false
  waterDrag = 0.8

  /** @param {World} world @param {Living} thrower @param {string} effect `harming`, or one of `DURATIONS`. */
  constructor(world, thrower, effect) {
    super(world, world.version.since('1.21.5') ? 'splash_potion' : 'potion', 0.25, thrower)
    this.effect = effect
  }

  tick() {
    super.tick()
    this.fly()
    if (this.y < MIN_Y - 64) this.remove()
    else this.track(TRACKING_INTERVAL)
  }

  /** @param {Living} victim */
  strike(victim) {
    this.#splash(victim)
    return true
  }

  land() {
    this.#splash()
    this.remove()
  }

  /** @param {Living} [victim] */
  #splash(victim) {
    for (const body of this.world.level.entitiesIn(grown(this.box, SPLASH, SPLASH / 2))) {
      const share = body === victim ? 1 : 1 - distance(this, body) / SPLASH
      if (!(body instanceof Living) || body.hidden || share <= 0) continue
      const ticks = Math.round(DURATIONS[this.effect] * share)
      if (ticks > 20) body.effects.give(this.effect, 1, ticks)
      if (this.effect !== 'harming') continue
      if (body.undead) body.heal(Math.round(4 * share))
      else body.hurt('indirect_magic', Math.round(HARMING * share), this.shooter, this)
    }
  }
}

module.exports = { SplashPotion }
