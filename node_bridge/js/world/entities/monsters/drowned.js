const { distance } = require('../../space')
const { Trident } = require('../arrow')
const { Zombie } = require('./zombie')

/** @import { Living } from '../living' */

const TRIDENT_CHANCE = 0.0625
const THROWING_RANGE = 10
const TICKS_BETWEEN_THROWS = 40
const STROKE = { sideways: 0.005, upright: 0.023, drag: 0.9 }
const NIGHT_DARKENS_BY = 4

/** A zombie that swims. By day it goes only after somebody in the water. */
class Drowned extends Zombie {
  #nextThrowAt = 0

  vary() {
    super.vary()
    this.breaksDoors = false
    this.weapon = this.world.random.chance(TRIDENT_CHANCE) ? 'trident' : null
  }

  /** @param {Living} body */
  #wants(body) {
    return this.world.skyDarken >= NIGHT_DARKENS_BY || body.surroundings.water > 0
  }

  /** @param {Living} body */
  preysOn(body) {
    return this.#wants(body)
  }

  /** @param {Living} target */
  hunt(target) {
    if (!this.#wants(target)) return this.setTarget(null)
    if (this.weapon !== 'trident') return super.hunt(target)
    if (distance(this, target) > THROWING_RANGE || !this.sees(target)) return this.pursue(target)
    this.legs.stop()
    if (this.ticks < this.#nextThrowAt) return
    this.#nextThrowAt = this.ticks + TICKS_BETWEEN_THROWS
    this.face(target)
    new Trident(this.world, this).launch(this, { x: target.x, y: target.y + target.height / 3, z: target.z }, 1.6, 2)
  }

  get #swimming() {
    return this.alive && this.surroundings.water > 0 && (this.target?.surroundings.water ?? 0) > 0
  }

  /** @param {Living} target */
  pursue(target) {
    if (!this.#swimming) return super.pursue(target)
    this.legs.stop()
    this.resting = false
  }

  move() {
    const { target, velocity } = this
    if (!target || !this.#swimming) return super.move()
    const gap = distance(this, target) || 1
    velocity.x = (velocity.x + (STROKE.sideways * (target.x - this.x)) / gap) * STROKE.drag
    velocity.y = (velocity.y + (STROKE.upright * (target.y - this.y)) / gap) * STROKE.drag
    velocity.z = (velocity.z + (STROKE.sideways * (target.z - this.z)) / gap) * STROKE.drag
    this.face(target)
    if (this.advance(1)) velocity.y += STROKE.upright
  }
}

module.exports = { Drowned }
