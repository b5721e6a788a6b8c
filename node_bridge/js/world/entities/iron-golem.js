const { Hunter } = require('./hunter')
const { Monster } = require('./monsters/monster')

/** @import { World } from '../world' */
/** @import { Living } from './living' */

const LIFT = 0.4

/** It fights every monster but creepers, and whoever hurts it. */
class IronGolem extends Hunter {
  /** @param {World} world */
  constructor(world) {
    super(world, 'iron_golem', { speed: 0.25, damage: 15, range: 16 })
  }

  findPrey() {
    return this.nearestMob((mob) => mob instanceof Monster && mob.type !== 'creeper')
  }

  /** @param {Living} target */
  strike(target) {
    if (!target.hurt('mob_attack', this.damage / 2 + this.world.random.between(0, this.damage - 1), this)) return false
    target.velocity.y += LIFT
    target.tellAll('entity_velocity', { entityId: target.id, velocity: target.wireVelocity() })
    return true
  }

  /** Nothing moves it. */
  knockBack() {}
}

module.exports = { IronGolem }
