const { rollDrops } = require('../data/tables')
const { distance } = require('../space')
const { isClear } = require('./collision')
const { DroppedItem } = require('./item')
const { Living } = require('./living')

/** @import { Stack } from '../stack' */
/** @import { World } from '../world' */
/** @import { Entity, Saved } from './entity' */

/** The movement speed attribute, and what panic multiplies it by. @type {Record<string, { speed: number, panic: number }>} */
const GAITS = {
  sheep: { speed: 0.23, panic: 1.25 },
  cow: { speed: 0.2, panic: 2 },
  pig: { speed: 0.25, panic: 1.25 },
  chicken: { speed: 0.25, panic: 1.4 },
}

const GRAVITY = 0.08
const JUMP_SPEED = 0.42
const STEP = 0.6
const AIR_FRICTION = 0.91
const GROUND_FRICTION = 0.6 * AIR_FRICTION
const MEAN_TICKS_BETWEEN_STROLLS = 120
/** Further than this from every player, an animal stands still. */
const STROLL_RANGE = 32
const PANIC_TICKS = 40
const NEWBORN_AGE = -24000
const TRACKING_INTERVAL = 3

/** A farm animal. It strolls now and then, and runs about when hurt. */
class Animal extends Living {
  /** Negative while it is a baby, counting up. */
  age = 0
  noAi = false
  /** @type {{ x: number, z: number, speed: number, ticksLeft: number } | null} */
  #errand = null
  #panicTicks = 0

  /** @param {World} world @param {string} type */
  constructor(world, type) {
    super(world, type, world.tables.mobs[type])
    this.yaw = world.random.around(180)
  }

  get baby() {
    return this.age < 0
  }

  /** @param {number} age */
  setAge(age) {
    this.age = age
    const { width, height } = this.world.tables.mobs[this.type]
    const scale = this.baby ? 0.5 : 1
    this.resize(width * scale, height * scale)
    this.setMetadata('baby', 'boolean', this.baby)
  }

  /** Without AI it has no physics either: it neither falls nor is knocked back. */
  disableAi() {
    this.noAi = true
    this.setMetadata('mob_flags', 'byte', 1)
  }

  tick() {
    super.tick()
    if (!this.chunk) return
    if (this.baby && ++this.age === 0) this.setAge(0)
    if (this.noAi) return
    if (this.alive) this.think()
    if (!this.resting) this.#walk()
    this.track(TRACKING_INTERVAL)
  }

  think() {
    const { random, players } = this.world
    const { speed, panic } = GAITS[this.type]
    if (this.#panicTicks > 0) this.#panicTicks--
    if (this.#errand) return
    if (this.#panicTicks > 0) {
      this.#setOut(5, speed * panic)
    } else if (random.chance(1 / MEAN_TICKS_BETWEEN_STROLLS)) {
      const watched = [...players].some((player) => !player.spectator && distance(player, this) < STROLL_RANGE)
      if (watched) this.#setOut(10, speed)
    }
  }

  /** @param {number} range @param {number} speed */
  #setOut(range, speed) {
    const { random } = this.world
    this.#errand = { x: this.x + random.around(range), z: this.z + random.around(range), speed, ticksLeft: 200 }
    this.resting = false
  }

  #walk() {
    const { velocity } = this
    const friction = this.onGround ? GROUND_FRICTION : AIR_FRICTION
    const heading = this.#steer()
    const fromY = this.y
    // One that starts from rest needs a downward push to find the floor.
    if (velocity.y === 0) velocity.y = -GRAVITY * 0.98
    const hitWall = this.advance(STEP)
    if (this.type !== 'chicken') this.fall(this.y - fromY)
    velocity.x *= friction
    velocity.z *= friction
    velocity.y = (velocity.y - GRAVITY) * 0.98
    if (this.type === 'chicken' && !this.onGround && velocity.y < 0) velocity.y *= 0.6

    if (hitWall && heading && this.onGround) {
      if (isClear(this.world, this.#boxAhead(heading, 0.3, 1.05, 1.05))) velocity.y = JUMP_SPEED
      else this.#errand = null
    }
    this.resting = this.onGround && !this.#errand && Math.abs(velocity.x) + Math.abs(velocity.z) < 0.003
    if (this.resting) this.velocity = { x: 0, y: -GRAVITY * 0.98, z: 0 }
  }

  /** Pushes it straight towards its errand, but never over a drop that would hurt. @returns {[number, number] | null} Its heading. */
  #steer() {
    const errand = this.#errand
    if (!errand) return null
    const gap = Math.hypot(errand.x - this.x, errand.z - this.z)
    /** @type {[number, number]} */
    const heading = [(errand.x - this.x) / gap, (errand.z - this.z) / gap]
    const done = gap < 0.5 || --errand.ticksLeft < 0 || !this.alive
    if (done || (this.onGround && isClear(this.world, this.#boxAhead(heading, 0.6, -3.1, 0)))) {
      this.#errand = null
      return null
    }
    // A mob's speed is both its throttle and its pace, hence the square.
    const push = errand.speed * (this.onGround ? errand.speed : 0.02)
    this.velocity.x += heading[0] * push
    this.velocity.z += heading[1] * push
    this.yaw = (Math.atan2(-heading[0], heading[1]) * 180) / Math.PI
    return heading
  }

  /** @param {[number, number]} heading @param {number} ahead @param {number} raiseFeet @param {number} raiseHead */
  #boxAhead(heading, ahead, raiseFeet, raiseHead) {
    const [x, z, { box }] = [heading[0] * ahead, heading[1] * ahead, this]
    return [box[0] + x, box[1] + raiseFeet, box[2] + z, box[3] + x, box[4] + raiseHead, box[5] + z]
  }

  /** @param {string} cause @param {number} lost */
  suffer(cause, lost) {
    super.suffer(cause, lost)
    if (!cause.endsWith('_attack') && cause !== 'magic') return
    this.#panicTicks = PANIC_TICKS
    this.#errand = null
  }

  /** @returns {Saved} */
  save() {
    return { ...super.save(), age: this.age, noAi: this.noAi }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    this.setAge(data.age)
    if (data.noAi) this.disableAi()
  }

  /** @returns {Stack[]} */
  loot() {
    return rollDrops(this.world.tables.mobs[this.type].drops, this.world.random)
  }

  /** @param {string} cause @param {Entity} [attacker] */
  die(cause, attacker) {
    if (attacker?.type === 'player')
      this.world.record('killed', { player: attacker.name, mob: this.type, entity: this.id })
    if (!this.baby) for (const stack of this.loot()) new DroppedItem(this.world, stack).spawn(this)
    super.die(cause, attacker)
  }
}

module.exports = { Animal, GAITS, NEWBORN_AGE }
