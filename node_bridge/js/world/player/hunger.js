/** @import { Player } from './player' */

const FULL = 20
const EXHAUSTION_PER_POINT = 4
const EXHAUSTION_PER_HEALTH = 6
const MAX_EXHAUSTION = 40
const QUICK_TICKS = 10
const SLOW_TICKS = 80

/** The hunger bar, which heals when high and, on hard, kills when empty. */
class Hunger {
  food = FULL
  saturation = 5
  exhaustion = 0
  #timer = 0

  /** @param {Player} player */
  constructor(player) {
    this.player = player
  }

  get full() {
    return this.food >= FULL
  }

  /** @param {number} amount */
  exhaust(amount) {
    this.exhaustion = Math.min(MAX_EXHAUSTION, this.exhaustion + amount)
  }

  /** @param {number} points @param {number} saturation */
  feed(points, saturation) {
    this.food = Math.min(FULL, this.food + points)
    this.saturation = Math.fround(Math.min(this.food, this.saturation + saturation))
  }

  tick() {
    const { player } = this
    if (this.exhaustion > EXHAUSTION_PER_POINT) {
      this.exhaustion -= EXHAUSTION_PER_POINT
      if (this.saturation > 0) this.saturation = Math.max(0, this.saturation - 1)
      else if (!player.world.peaceful) this.food = Math.max(0, this.food - 1)
    }

    const healing = player.world.rules.naturalRegeneration && player.health < player.maxHealth
    if (healing && this.full && this.saturation > 0) {
      if (this.#elapsed(QUICK_TICKS)) this.#heal(Math.min(1, this.saturation / EXHAUSTION_PER_HEALTH))
    } else if (healing && this.food >= 18) {
      if (this.#elapsed(SLOW_TICKS)) this.#heal(1)
    } else if (this.food === 0) {
      if (this.#elapsed(SLOW_TICKS)) player.hurt('starve', 1)
    } else {
      this.#timer = 0
    }
  }

  /** @param {number} ticks */
  #elapsed(ticks) {
    if (++this.#timer < ticks) return false
    this.#timer = 0
    return true
  }

  /** @param {number} health */
  #heal(health) {
    this.player.heal(health)
    this.exhaust(health * EXHAUSTION_PER_HEALTH)
  }
}

module.exports = { Hunger }
