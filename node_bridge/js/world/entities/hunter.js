const { distance, grown, overlap } = require('../space')
const { stackOf, toWire } = require('../stack')
const { Living } = require('./living')
const { Mob } = require('./mob')
const { inSight } = require('./sight')

/** @import { Player } from '../player/player' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Entity } from './entity' */

/** @typedef {{ speed: number, damage: number, range: number }} Attributes */

/** It looks for a target only this often. */
const REVIEW_TICKS = 10
const MEMORY_TICKS = 60
const GRUDGE_TICKS = 300
const REACH = Math.sqrt(2.04) - 0.6
const TICKS_BETWEEN_BLOWS = 20

/** A mob that goes after a target: whoever hurts it, or whatever its kind preys on. */
class Hunter extends Mob {
  /** @type {Living | null} */
  target = null
  /** The item in its hand. @type {string | null} */
  weapon = null
  #memory = MEMORY_TICKS
  #lastSeenAt = 0
  #nextBlowAt = 0
  #nextSearchAt = 0
  /** Where the target was at the last search. @type {Pos | null} */
  #searchedFor = null

  /** @param {World} world @param {string} type @param {Attributes} attributes */
  constructor(world, type, { speed, damage, range }) {
    super(world, type, speed)
    this.damage = damage
    this.range = range
  }

  /** @param {Player[]} viewers */
  showTo(viewers) {
    if (!super.showTo(viewers)) return false
    if (this.weapon) {
      const item = toWire(this.world.version, stackOf(this.weapon))
      this.world.broadcast('entity_equipment', { entityId: this.id, equipments: [{ slot: 0, item }] }, viewers)
    }
    return true
  }

  /** @param {Living} other */
  sees(other) {
    return inSight(this.world, this.eyes, other.eyes)
  }

  /** @param {Living | null} target @param {boolean} [provoked] It then remembers the target for longer. */
  setTarget(target, provoked = false) {
    if (target !== this.target) this.legs.stop()
    this.target = target
    this.#memory = provoked ? GRUDGE_TICKS : MEMORY_TICKS
    this.#lastSeenAt = this.ticks
    this.#searchedFor = null
    this.setAggressive(target !== null)
  }

  think() {
    if ((this.ticks + this.id) % REVIEW_TICKS === 0) this.review()
    if (!this.chunk) return
    const { target } = this
    if (!target) return this.idle()
    if (target.alive && target.chunk && target.world === this.world && !target.invulnerable) this.hunt(target)
    else this.setTarget(null)
  }

  idle() {
    super.think()
  }

  review() {
    const { target } = this
    if (!target) {
      const prey = this.findPrey()
      if (prey) this.setTarget(prey)
      return
    }
    if (this.sees(target)) this.#lastSeenAt = this.ticks
    if (this.ticks - this.#lastSeenAt > this.#memory || distance(this, target) > this.range) this.setTarget(null)
  }

  /** @returns {Living | null} */
  findPrey() {
    return null
  }

  /** The nearest mob in range and in sight that it accepts. @param {(mob: Mob) => boolean} accepts @returns {Mob | null} */
  nearestMob(accepts) {
    const near = /** @type {Mob[]} */ (this.world.level.entitiesIn(grown(this.box, this.range, 4)))
    const prey = near.filter((mob) => mob instanceof Mob && mob.alive && accepts(mob) && this.sees(mob))
    return prey.sort((a, b) => distance(this, a) - distance(this, b))[0] ?? null
  }

  /** Sets others of its kind on its target. @param {(other: Hunter) => boolean} [accepts] */
  alertKin(accepts = () => true) {
    const { target } = this
    for (const other of this.world.level.entitiesIn(grown(this.box, this.range, 10))) {
      if (!(other instanceof Hunter) || other.type !== this.type || other === target || other.target) continue
      if (accepts(other)) other.setTarget(target, true)
    }
  }

  /** One tick of going after its target; by default, to strike it. @param {Living} target */
  hunt(target) {
    this.pursue(target)
    if (this.ticks < this.#nextBlowAt || !overlap(grown(this.box, REACH, 0), target.box) || !this.sees(target)) return
    this.#nextBlowAt = this.ticks + TICKS_BETWEEN_BLOWS
    this.face(target)
    this.tellOthers('animation', { entityId: this.id, animation: 0 })
    this.strike(target)
  }

  /** @param {Living} target @returns {boolean} */
  strike(target) {
    const added = this.weapon ? (this.world.tables.items[this.weapon].weapon?.damage ?? 1) - 1 : 0
    return target.hurt('mob_attack', this.damage + added, this)
  }

  /** Searches again when the target has moved, and seldom when it is far or there was no way. @param {Living} target */
  pursue(target) {
    const { legs } = this
    const gap = distance(this, target)
    if (gap < (this.width + target.width) / 2 + 0.3) return legs.stop()
    if (legs.idle && gap < 2.5 && this.ticks % 4 === 0) legs.headFor(target, this.speed)
    const moved = !this.#searchedFor || distance(this.#searchedFor, target) >= 1
    if (this.ticks < this.#nextSearchAt || !(moved || legs.idle)) return
    if (!this.onGround && this.surroundings.water === 0) return
    this.#searchedFor = { x: target.x, y: target.y, z: target.z }
    legs.walkTo(target, this.speed)
    const arrives = distance(legs.route[0] ?? this, target) < 2.5
    this.#nextSearchAt = this.ticks + this.world.random.between(4, 10) + (gap > 16 ? 10 : 0) + (arrives ? 0 : 30)
  }

  /** @param {string} cause @param {number} lost @param {Entity} [attacker] */
  suffer(cause, lost, attacker) {
    super.suffer(cause, lost, attacker)
    if (attacker instanceof Living && attacker !== this && this.resents(attacker)) this.setTarget(attacker, true)
  }

  /** Whether it strikes back. @param {Living} attacker */
  resents(attacker) {
    return !attacker.invulnerable
  }
}

module.exports = { Hunter, REVIEW_TICKS }
