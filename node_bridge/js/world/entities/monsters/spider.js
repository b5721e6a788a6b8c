const { cellOf, distance } = require('../../space')
const { BRIGHT } = require('./darkness')
const { Monster } = require('./monster')

/** @import { World } from '../../world' */
/** @import { Living } from '../living' */

const LEAP = { from: 2, to: 4, chance: 0.2, speed: 0.4 }
const CALMING_CHANCE = 0.01
const VENOM_TICKS = 300
const FLAG_CLIMBING = 0x01

class Spider extends Monster {
  climbs = true

  /** @param {World} world @param {string} type */
  constructor(world, type) {
    super(world, type, { speed: 0.3, damage: 2, range: 16 })
  }

  get eyeHeight() {
    return this.type === 'spider' ? 0.65 : 0.45
  }

  get #dazzled() {
    return this.world.level.brightness(cellOf(this.eyes)) >= BRIGHT
  }

  findPrey() {
    return this.#dazzled ? null : super.findPrey()
  }

  /** @param {Living} target */
  hunt(target) {
    const { random } = this.world
    if (random.chance(CALMING_CHANCE) && this.#dazzled) return this.setTarget(null)
    super.hunt(target)
    const gap = distance(this, target)
    // Where its route ends it makes straight for the target, up any wall between.
    if (this.legs.idle && gap > 1.3) this.legs.headFor(target, this.speed)
    if (!this.onGround || gap < LEAP.from || gap > LEAP.to || !random.chance(LEAP.chance)) return
    const scale = LEAP.speed / (Math.hypot(target.x - this.x, target.z - this.z) || 1)
    const { x, z } = this.velocity
    this.velocity = {
      x: (target.x - this.x) * scale + x * 0.2,
      y: LEAP.speed,
      z: (target.z - this.z) * scale + z * 0.2,
    }
    this.resting = false
  }

  /** @param {Living} target */
  strike(target) {
    if (!super.strike(target)) return false
    if (this.type === 'cave_spider') target.effects.give('poison', 1, VENOM_TICKS)
    return true
  }

  move() {
    super.move()
    this.setFlag('flags', FLAG_CLIMBING, this.legs.blocked)
  }
}

module.exports = { Spider }
