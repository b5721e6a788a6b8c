const { MIN_Y, cellOf } = require('../space')
const { BYPASSES_ARMOUR, afterArmour } = require('./armour')
const { Effects } = require('./effects')
const { Entity } = require('./entity')
const { FULL_AIR, endure } = require('./hazards')

/** @import { Player } from '../player/player' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Saved } from './entity' */

const GUARD_TICKS = 10
const CORPSE_TICKS = 20
const KNOCKBACK = 0.4
const STATUS_DEATH = 3
const FLAG_BURNING = 0x01
/** For this long after a blow, the attacker has a part in a death. */
const CREDIT_TICKS = 100
const FIERY = new Set(['in_fire', 'on_fire', 'lava', 'hot_floor', 'campfire'])
const UNSTOPPABLE = new Set(['out_of_world', 'generic_kill'])

/** A body with health: a player or a mob. */
class Living extends Entity {
  fallDistance = 0
  /** How far the last harmful fall was, which picks the death message. */
  lastFall = 0
  deadTicks = 0
  air = FULL_AIR
  fireTicks = 0
  /** Counts up in powder snow, and down out of it. */
  frozenTicks = 0
  sneaking = false
  /** Where it was a tick ago, since thorns hurt only what moves. */
  lastX = 0
  lastZ = 0
  /** Its eyes are inside a solid block. */
  smothered = false
  /** It stands on magma. */
  scorched = false
  /** The undead do not breathe or swim, and burn in the sun. */
  undead = false
  /** @type {Effects} */
  effects = new Effects(this)
  #guardTicks = 0
  #lastBlow = 0
  /** @type {{ attacker: Living, at: number } | null} */
  #lastAttack = null
  #hurtByPlayerAt = -Infinity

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

  get eyeHeight() {
    return this.height * (this.undead ? 0.89 : 0.85)
  }

  /** @returns {Pos} */
  get eyes() {
    return { x: this.x, y: this.y + this.eyeHeight, z: this.z }
  }

  get armour() {
    return { points: 0, toughness: 0 }
  }

  /** Leather keeps out the cold. */
  get keptWarm() {
    return false
  }

  /** Whether powder snow bears it. */
  get walksOnSnow() {
    return false
  }

  get wet() {
    const { level, weather } = this.world
    const { x, y, z } = cellOf(this)
    return this.surroundings.water > 0 || (weather.raining && level.seesSky(x, y, z))
  }

  /** Whoever it has just been fighting. @returns {Living | undefined} */
  get foe() {
    const last = this.#lastAttack
    return last?.attacker.alive && this.ticks - last.at <= CREDIT_TICKS ? last.attacker : undefined
  }

  get hurtByPlayer() {
    return this.ticks - this.#hurtByPlayerAt <= CREDIT_TICKS
  }

  /** Whether a tick would change nothing about it, were it at rest. */
  get untroubled() {
    const { water, lava, harm, traps } = this.surroundings
    const safe = water === 0 && lava === 0 && !harm && !this.smothered && this.fireTicks === 0 && this.air === FULL_AIR
    return (
      safe &&
      traps.length === 0 &&
      this.frozenTicks === 0 &&
      !this.scorched &&
      this.alive &&
      this.#guardTicks === 0 &&
      this.effects.active.size === 0
    )
  }

  /** @param {number} air */
  setAir(air) {
    if (air !== this.air) this.setMetadata('air_supply', 'int', air)
    this.air = air
  }

  /** @param {number} ticks 0 puts it out. */
  setFire(ticks) {
    if (ticks > this.fireTicks) this.resting = false
    this.fireTicks = ticks
    this.setFlag('shared_flags', FLAG_BURNING, ticks > 0)
  }

  /** Never shortens a fire. @param {number} ticks */
  ignite(ticks) {
    if (!this.invulnerable && ticks > this.fireTicks) this.setFire(ticks)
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
    endure(this)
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
   * @param {Entity} [missile] What the attacker hit with from afar.
   * @returns {boolean} Whether the blow counted.
   */
  hurt(cause, amount, attacker, missile) {
    if (!this.alive || (this.invulnerable && !UNSTOPPABLE.has(cause))) return false
    if (FIERY.has(cause) && this.effects.level('fire_resistance') > 0) return false
    const guarded = this.#guardTicks > 0
    if (guarded && amount <= this.#lastBlow) return false
    const taken = this.#soften(cause, guarded ? amount - this.#lastBlow : amount)
    const lost = Math.min(taken, this.health)
    this.#lastBlow = amount
    this.setHealth(this.health - taken)
    if (attacker instanceof Living) this.#lastAttack = { attacker, at: this.ticks }
    if (attacker?.type === 'player') this.#hurtByPlayerAt = this.ticks
    if (!guarded) {
      this.#guardTicks = GUARD_TICKS
      // Ids go out increased by one, so that 0 can mean nobody.
      const [sourceCauseId, sourceDirectId] = [attacker, missile ?? attacker].map((source) =>
        source ? source.id + 1 : 0,
      )
      const sourceTypeId = this.world.version.damageType(cause).id
      if (!this.world.switches.set.unexplained_harm) {
        this.tellAll('damage_event', { entityId: this.id, sourceTypeId, sourceCauseId, sourceDirectId })
      }
      if (missile) this.knockBack(KNOCKBACK, missile.velocity.x, missile.velocity.z)
      else if (attacker && !cause.endsWith('explosion'))
        this.knockBack(KNOCKBACK, this.x - attacker.x, this.z - attacker.z)
    }
    this.suffer(cause, lost, attacker)
    if (!this.alive) this.die(cause, attacker)
    return true
  }

  /** @param {string} cause @param {number} blow @returns {number} What armour and Resistance let through. */
  #soften(cause, blow) {
    let damage = blow
    if (!BYPASSES_ARMOUR.has(cause)) {
      this.wearArmour(blow)
      damage = afterArmour(blow, this.armour)
    }
    const resistance = UNSTOPPABLE.has(cause) || cause === 'starve' ? 0 : this.effects.level('resistance')
    return damage * Math.max(0, 1 - resistance / 5)
  }

  /** Only a player's armour wears out. @param {number} _blow */
  wearArmour(_blow) {}

  /** How its kind reacts to a blow. @param {string} _cause @param {number} _lost Health points. @param {Entity} [_attacker] */
  suffer(_cause, _lost, _attacker) {
    this.resting = false
  }

  /** @param {string} _cause @param {Entity} [attacker] */
  die(_cause, attacker) {
    if (attacker?.type === 'player') {
      this.world.record('killed', { player: attacker.name, mob: this.type, entity: this.id })
      const { kills } = /** @type {Player} */ (attacker)
      kills.set(this.type, (kills.get(this.type) ?? 0) + 1)
    }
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
    this.resting = false
    this.tellAll('entity_velocity', { entityId: this.id, velocity: this.wireVelocity() })
  }

  /** @returns {Saved} */
  save() {
    const { health, fallDistance, air, fireTicks, frozenTicks } = this
    return { ...super.save(), health, fallDistance, air, fireTicks, frozenTicks, effects: this.effects.save() }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    this.setHealth(data.health)
    this.fallDistance = data.fallDistance
    this.setAir(data.air)
    this.setFire(data.fireTicks)
    this.frozenTicks = data.frozenTicks ?? 0
    this.effects.restore(data.effects)
  }

  /** Only players have a hunger bar. @param {number} _amount */
  exhaust(_amount) {}

  /** Only players have a hunger bar. @param {number} _points @param {number} _saturation */
  feed(_points, _saturation) {}
}

module.exports = { Living }
