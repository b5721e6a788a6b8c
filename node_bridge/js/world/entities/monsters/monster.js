const { distance, grown, overlap } = require('../../space')
const { stackOf, toWire } = require('../../stack')
const { Living } = require('../living')
const { Mob } = require('../mob')
const { inSight } = require('../sight')
const { BRIGHT } = require('./darkness')

/** @import { Player } from '../../player/player' */
/** @import { Pos } from '../../space' */
/** @import { World } from '../../world' */
/** @import { Entity, Saved } from '../entity' */

/** It looks for a target, at the sun and at how far the players are only this often. */
const REVIEW_TICKS = 10
const MEMORY_TICKS = 60
const GRUDGE_TICKS = 300
const SNEAKING_VISIBILITY = 0.8
const REACH = Math.sqrt(2.04) - 0.6
const TICKS_BETWEEN_BLOWS = 20
const KEPT_WITHIN = 32
const GONE_BEYOND = 128
const LONELY_TICKS = 600
const SUNBURN_TICKS = 160

/** A mob that hunts players. */
class Monster extends Mob {
  /** @type {Living | null} */
  target = null
  /** It never despawns. */
  persistent = false
  /** The item in its hand. @type {string | null} */
  weapon = null
  #memory = MEMORY_TICKS
  #lastSeenAt = 0
  #lonelyTicks = 0
  #nextBlowAt = 0
  #nextSearchAt = 0
  /** Where the target was at the last search. @type {Pos | null} */
  #searchedFor = null

  /** @param {World} world @param {string} type @param {{ speed: number, damage: number, range: number }} attributes */
  constructor(world, type, { speed, damage, range }) {
    super(world, type, speed)
    this.damage = damage
    this.range = range
  }

  get experienceReward() {
    return 5
  }

  /** Rolls whatever sets one of its kind apart from the next. */
  vary() {}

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

  tick() {
    if (this.world.peaceful) this.remove()
    else super.tick()
  }

  think() {
    if ((this.ticks + this.id) % REVIEW_TICKS === 0) this.#review()
    if (!this.chunk) return
    const { target } = this
    if (!target) return this.idle()
    if (target.alive && target.chunk && !target.invulnerable) this.hunt(target)
    else this.setTarget(null)
  }

  idle() {
    if (this.#lonelyTicks === 0) super.think()
  }

  #review() {
    const nearest = this.nearestPlayer(Infinity)
    const gap = nearest ? distance(this, nearest) : 0
    this.#lonelyTicks = gap < KEPT_WITHIN ? 0 : this.#lonelyTicks + REVIEW_TICKS
    const forgotten = this.#lonelyTicks > LONELY_TICKS && this.world.random.chance(REVIEW_TICKS / 800)
    if (!this.persistent && (gap > GONE_BEYOND || forgotten)) return this.remove()
    if (this.undead) this.#feelSun()

    const { target } = this
    if (!target) {
      const prey = gap < this.range && this.findPrey()
      if (prey) this.setTarget(prey)
      return
    }
    if (this.sees(target)) this.#lastSeenAt = this.ticks
    if (this.ticks - this.#lastSeenAt > this.#memory || distance(this, target) > this.range) this.setTarget(null)
  }

  /** @returns {Player | null} */
  findPrey() {
    return this.nearestPlayer(this.range, (player) => {
      const hidden = player.sneaking && distance(this, player) > this.range * SNEAKING_VISIBILITY
      return player.alive && !player.invulnerable && !hidden && this.sees(player)
    })
  }

  #feelSun() {
    const { level, random, skyDarken } = this.world
    const light = 15 - skyDarken
    if (light < BRIGHT || this.wet) return
    if (!level.seesSky(Math.floor(this.x), Math.floor(this.y + this.eyeHeight), Math.floor(this.z))) return
    const glare = light / (60 - 3 * light)
    if (random.chance(1 - (1 - (glare - 0.4) / 15) ** REVIEW_TICKS)) this.ignite(SUNBURN_TICKS)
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
    this.#lonelyTicks = 0
    if (attacker instanceof Living && attacker !== this && !attacker.invulnerable) this.setTarget(attacker, true)
  }

  /** @returns {Saved} */
  save() {
    return { ...super.save(), persistent: this.persistent, weapon: this.weapon }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    this.persistent = data.persistent
    this.weapon = data.weapon
  }
}

module.exports = { GONE_BEYOND, Monster }
