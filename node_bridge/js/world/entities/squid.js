const { Random } = require('../random')
const { distance } = require('../space')
const { fall } = require('./falls')
const { Mob } = require('./mob')
const { GONE_BEYOND } = require('./monsters/monster')

/** @import { World } from '../world' */
/** @import { Saved } from './entity' */

const MEAN_TICKS_BETWEEN_TURNS = 50
const SPEED = 0.2
const FLIGHT_SPEED = 0.15
const FLEES_WITHIN = 10
const GLIDE = 0.9
const GRAVITY = 0.08
const BREATH_TICKS = 300
const LONELY = { beyond: 32, ticks: 600, chance: 1 / 800 }

/** It swims in pulses, away from whoever has hurt it, and suffocates on land. */
class Squid extends Mob {
  /** Only one that came by itself despawns. */
  wild = false
  #heading = { x: 0, y: 0, z: 0 }
  /** Of its stroke, in radians. It pushes in the second half of the first half. */
  #phase = 0
  #thrust = 0
  #dryTicks = 0
  #lonelyTicks = 0

  /** @param {World} world */
  constructor(world) {
    super(world, 'squid', 0)
    /** A stream of its own, so that a shoal changes nobody else's luck. */
    this.luck = new Random(Number.parseInt(this.uuid, 16), world.age)
    this.rhythm = 0.2 / (1 + this.luck.next())
  }

  get experienceReward() {
    return this.luck.between(1, 3)
  }

  think() {
    if (this.wild && this.#isForgotten()) return this.remove()
    this.resting = false
    this.#dryTicks = this.surroundings.water > 0 ? 0 : this.#dryTicks + 1
    if (this.#dryTicks > BREATH_TICKS && this.#dryTicks % 20 === 0) this.hurt('drown', 2)
    const { foe, luck } = this
    const gap = foe ? distance(this, foe) : Infinity
    if (foe && gap > 0 && gap < FLEES_WITHIN) {
      const pace = (FLIGHT_SPEED * Math.min(1, (FLEES_WITHIN + 5 - gap) / 10)) / gap
      this.#heading = { x: (this.x - foe.x) * pace, y: (this.y - foe.y) * pace, z: (this.z - foe.z) * pace }
    } else if (luck.chance(1 / MEAN_TICKS_BETWEEN_TURNS)) {
      const angle = luck.around(Math.PI)
      this.#heading = { x: Math.cos(angle) * SPEED, y: luck.around(SPEED / 2), z: Math.sin(angle) * SPEED }
    }
  }

  #isForgotten() {
    this.#lonelyTicks = this.nearestPlayer(LONELY.beyond) ? 0 : this.#lonelyTicks + 1
    return !this.nearestPlayer(GONE_BEYOND) || (this.#lonelyTicks > LONELY.ticks && this.luck.chance(LONELY.chance))
  }

  move() {
    const fromY = this.y
    if (this.surroundings.water > 0) {
      this.#phase = (this.#phase + this.rhythm) % (2 * Math.PI)
      if (this.#phase >= Math.PI) this.#thrust *= GLIDE
      else if (this.#phase > 0.75 * Math.PI && this.alive) this.#thrust = 1
      const { x, y, z } = this.#heading
      this.velocity = { x: x * this.#thrust, y: y * this.#thrust, z: z * this.#thrust }
    } else {
      this.velocity = { x: 0, y: (this.velocity.y - GRAVITY) * 0.98, z: 0 }
    }
    this.advance(0)
    fall(this, this.y - fromY)
  }

  /** @returns {Saved} */
  save() {
    return { ...super.save(), wild: this.wild }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    this.wild = Boolean(data.wild)
  }
}

module.exports = { Squid }
