const { MIN_Y } = require('../space')
const { Effects } = require('./effects')
const { Entity } = require('./entity')

/** @import { World } from '../world' */
/** @import { Saved } from './entity' */

const GUARD_TICKS = 10
const CORPSE_TICKS = 20
const SAFE_FALL = 3
const KNOCKBACK = 0.4
const STATUS_DEATH = 3
const UNSTOPPABLE = new Set(['out_of_world', 'generic_kill'])

/** A body with health: a player or a mob. */
class Living extends Entity {
  fallDistance = 0
  /** How far the last harmful fall was, which picks the death message. */
  lastFall = 0
  deadTicks = 0
  /** @type {Effects} */
  effects = new Effects(this)
  #guardTicks = 0
  #lastBlow = 0

  /** @param {World} world @param {string} type @param {{ width: number, height: number, health: number }} body */
  constructor(world, type, { width, height, health }) {
    super(world, type, width, height)
    this.maxHealth = health
    this.health = health
    this.setHealth(health)
  }

  get alive() {
    return this.health > 0
  }

  /** Whether only the void and `kill` can harm it. */
  get invulnerable() {
    return false
  }

  /** @param {number} health */
  setHealth(health) {
    this.health = Math.fround(Math.max(0, Math.min(this.maxHealth, health)))
    this.setMetadata('health', 'float', this.health)
  }

  /** @param {number} amount */
  heal(amount) {
    if (this.alive) this.setHealth(this.health + amount)
  }

  tick() {
    super.tick()
    if (this.#guardTicks > 0) this.#guardTicks--
    if (!this.alive) {
      if (++this.deadTicks === CORPSE_TICKS) this.vanish()
      return
    }
    if (this.y < MIN_Y - 64) this.hurt('out_of_world', 4)
    this.effects.tick()
  }

  vanish() {
    this.remove()
  }

  kill() {
    this.hurt('generic_kill', Number.MAX_VALUE)
  }

  /**
   * @param {string} cause A damage type.
   * @param {number} amount
   * @param {Entity} [attacker]
   * @returns {boolean} Whether the blow counted.
   */
  hurt(cause, amount, attacker) {
    if (!this.alive || (this.invulnerable && !UNSTOPPABLE.has(cause))) return false
    const guarded = this.#guardTicks > 0
    if (guarded && amount <= this.#lastBlow) return false
    const resistance = UNSTOPPABLE.has(cause) || cause === 'starve' ? 0 : this.effects.level('resistance')
    const taken = (guarded ? amount - this.#lastBlow : amount) * Math.max(0, 1 - resistance / 5)
    const lost = Math.min(taken, this.health)
    this.#lastBlow = amount
    this.setHealth(this.health - taken)
    if (!guarded) {
      this.#guardTicks = GUARD_TICKS
      // Ids go out increased by one, so that 0 can mean nobody.
      const source = attacker ? attacker.id + 1 : 0
      const sourceTypeId = this.world.version.damageType(cause).id
      this.tellAll('damage_event', { entityId: this.id, sourceTypeId, sourceCauseId: source, sourceDirectId: source })
      if (attacker) this.knockBack(KNOCKBACK, this.x - attacker.x, this.z - attacker.z)
    }
    this.suffer(cause, lost)
    if (!this.alive) this.die(cause, attacker)
    return true
  }

  /** How its kind reacts to a blow. @param {string} _cause @param {number} _lost Health points. */
  suffer(_cause, _lost) {
    this.resting = false
  }

  /** @param {string} _cause @param {Entity} [_attacker] */
  die(_cause, _attacker) {
    this.announceStatus(STATUS_DEATH)
  }

  /** @param {number} strength @param {number} towardsX @param {number} towardsZ */
  knockBack(strength, towardsX, towardsZ) {
    const straightOn = Math.hypot(towardsX, towardsZ) < 1e-4
    const angle = straightOn ? this.world.random.around(Math.PI) : Math.atan2(towardsZ, towardsX)
    const { velocity } = this
    velocity.x = velocity.x / 2 + Math.cos(angle) * strength
    velocity.z = velocity.z / 2 + Math.sin(angle) * strength
    if (this.onGround) velocity.y = Math.min(0.4, velocity.y / 2 + strength)
    this.jolted = true
    this.tellAll('entity_velocity', { entityId: this.id, velocity: this.wireVelocity() })
  }

  /** Counts a move towards a fall, and hurts on landing. @param {number} rise Negative when going down. */
  fall(rise) {
    this.fallDistance = rise > 0 ? 0 : this.fallDistance - rise
    if (!this.onGround) return
    const fallen = this.fallDistance
    this.fallDistance = 0
    if (fallen <= SAFE_FALL) return
    const floor = this.world.level.nameAt({ x: Math.floor(this.x), y: Math.floor(this.y - 0.2), z: Math.floor(this.z) })
    const harmful = (floor.endsWith('_bed') ? fallen / 2 : fallen) - SAFE_FALL
    const damage = Math.ceil(harmful * (floor === 'hay_block' ? 0.2 : 1) - 1e-6)
    this.lastFall = fallen
    if (damage > 0) this.hurt('fall', damage)
  }

  /** @returns {Saved} */
  save() {
    const { health, fallDistance } = this
    return { ...super.save(), health, fallDistance, effects: this.effects.save() }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    this.setHealth(data.health)
    this.fallDistance = data.fallDistance
    this.effects.restore(data.effects)
  }

  /** Only players have a hunger bar. @param {number} _amount */
  exhaust(_amount) {}

  /** Only players have a hunger bar. @param {number} _points @param {number} _saturation */
  feed(_points, _saturation) {}
}

module.exports = { Living }
