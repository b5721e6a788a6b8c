const { Hunter } = require('./hunter')

/** @import { World } from '../world' */
/** @import { Entity } from './entity' */
/** @import { Living } from './living' */

const PREY = /^(sheep|rabbit|fox)$/
const FOES = /^(\w+_)?skeleton$|^(stray|bogged)$/
const ANGER_TICKS = { least: 400, most: 780 }

/** A wild one hunts sheep and skeletons. Hurt one, and its pack turns on you; a tame one never turns on its owner. */
class Wolf extends Hunter {
  /** @param {World} world */
  constructor(world) {
    super(world, 'wolf', { speed: 0.3, damage: 4, range: 16 })
  }

  get owner() {
    return this.marks?.marked.owner
  }

  get experienceReward() {
    return this.world.random.between(1, 3)
  }

  findPrey() {
    return this.nearestMob(({ type }) => FOES.test(type) || (!this.owner && PREY.test(type)))
  }

  /** @param {Living} attacker */
  resents(attacker) {
    return super.resents(attacker) && attacker.uuid !== this.owner
  }

  /** @param {Living | null} target @param {boolean} [provoked] */
  setTarget(target, provoked) {
    super.setTarget(target, provoked)
    const { random, age } = this.world
    const ticks = target ? random.between(ANGER_TICKS.least, ANGER_TICKS.most) : 0
    this.setMetadata('remaining_anger_time', 'int', ticks)
    this.setMetadata('anger_end_time', 'long', ticks && age + ticks)
  }

  /** @param {string} cause @param {number} lost @param {Entity} [attacker] */
  suffer(cause, lost, attacker) {
    super.suffer(cause, lost, attacker)
    if (attacker && attacker === this.target) this.alertKin((other) => other.marks?.marked.owner === this.owner)
  }
}

module.exports = { Wolf }
