const { cellOf } = require('../../space')
const { localDifficulty } = require('./darkness')
const { isInSpawningRange, suitsMonster } = require('./ground')
const { Monster } = require('./monster')

/** @import { Pos } from '../../space' */
/** @import { World } from '../../world' */
/** @import { Entity, Saved } from '../entity' */
/** @import { Living } from '../living' */

const ATTRIBUTES = { speed: 0.23, damage: 3, range: 35 }
const BABY_CHANCE = 0.05
const BABY_SPEED = 1.5
const WEAPON_CHANCE = 0.05
const DOOR_TICKS = 240
const EVENT_DOOR_POUNDED = 1019
const EVENT_DOOR_BROKEN = 1021
const CALL_COST = 0.05

/** Also a zombie villager, or a husk, which bears the sun and whose blows bring hunger. */
class Zombie extends Monster {
  undead = true
  /** The chance that a wound brings another zombie. */
  callChance = 0
  /** @type {{ pos: Pos, ticks: number } | null} */
  #door = null

  /** @param {World} world @param {string} type */
  constructor(world, type) {
    super(world, type, ATTRIBUTES)
    this.sunproof = type === 'husk'
  }

  get armour() {
    return { points: 2, toughness: 0 }
  }

  get experienceReward() {
    return this.baby ? 12 : 5
  }

  vary() {
    const { random } = this.world
    this.setBaby(random.chance(BABY_CHANCE))
    this.breaksDoors = random.chance(0.15 * (localDifficulty(this.world) / 2 - 1))
    this.callChance = random.next() * 0.1
    if (random.chance(WEAPON_CHANCE)) this.weapon = random.chance(1 / 3) ? 'iron_sword' : 'iron_shovel'
  }

  /** @param {boolean} baby */
  setBaby(baby) {
    super.setBaby(baby)
    this.speed = ATTRIBUTES.speed * (baby ? BABY_SPEED : 1)
  }

  think() {
    if (this.#door) this.#pound(this.#door)
    else super.think()
  }

  /** @param {Living} target */
  hunt(target) {
    super.hunt(target)
    if (!this.breaksDoors || !this.legs.blocked) return
    const pos = [this, ...this.legs.route.slice(-1)].map(cellOf).find((cell) => this.#isShutDoor(cell))
    if (!pos) return
    this.#door = { pos, ticks: 0 }
    this.legs.stop()
  }

  /** @param {Pos} cell */
  #isShutDoor(cell) {
    const { level, states } = this.world
    return /(?<!iron)_door$/.test(level.nameAt(cell)) && states.get(level.get(cell), 'open') === 'false'
  }

  /** @param {{ pos: Pos, ticks: number }} door */
  #pound(door) {
    const { level, rules } = this.world
    const { pos: location } = door
    const near = Math.hypot(location.x + 0.5 - this.x, location.z + 0.5 - this.z) < 2
    const broken = ++door.ticks >= DOOR_TICKS
    const going = near && rules.mobGriefing && this.#isShutDoor(location)
    if (going && (broken || door.ticks % 20 === 0)) {
      const effectId = broken ? EVENT_DOOR_BROKEN : EVENT_DOOR_POUNDED
      this.tellOthers('world_event', { effectId, location, data: 0, global: false })
    }
    if (going && broken) level.destroy(location.x, location.y, location.z, { drops: false })
    if (broken || !going) this.#door = null
    if (!this.#door || door.ticks % (DOOR_TICKS / 10) === 0) {
      const destroyStage = this.#door ? door.ticks / (DOOR_TICKS / 10) : -1
      this.tellOthers('block_break_animation', { entityId: this.id, location, destroyStage })
    }
  }

  /** A burning zombie passes the fire on. @param {Living} target */
  strike(target) {
    if (!super.strike(target)) return false
    const difficulty = localDifficulty(this.world)
    const spreads = this.fireTicks > 0 && !this.weapon && this.world.random.chance(difficulty * 0.3)
    if (spreads) target.ignite(40 * Math.floor(difficulty))
    if (this.type === 'husk' && !this.weapon) target.effects.give('hunger', 1, 140 * Math.floor(difficulty))
    return true
  }

  /** @param {string} cause @param {number} lost @param {Entity} [attacker] */
  suffer(cause, lost, attacker) {
    super.suffer(cause, lost, attacker)
    const { world, target } = this
    if (!target || this.noAi) return
    if (attacker === target) this.alertKin()
    if (world.rules.doMobSpawning && !world.settings.flat && world.random.chance(this.callChance)) this.#call(target)
  }

  /** @param {Living} target */
  #call(target) {
    const { world } = this
    const offset = () => world.random.between(7, 40) * world.random.between(-1, 1)
    for (let tries = 0; tries < 50; tries++) {
      const cell = cellOf({ x: this.x + offset(), y: this.y + offset(), z: this.z + offset() })
      if (!isInSpawningRange(world, cell, 7) || !suitsMonster(world, this.type, cell)) continue
      const recruit = new /** @type {typeof Zombie} */ (this.constructor)(world, this.type)
      recruit.vary()
      recruit.callChance -= CALL_COST
      this.callChance -= CALL_COST
      recruit.spawn({ x: cell.x + 0.5, y: cell.y, z: cell.z + 0.5 })
      return recruit.setTarget(target)
    }
  }

  /** @returns {Saved} */
  save() {
    const { baby, breaksDoors, callChance } = this
    return { ...super.save(), baby, breaksDoors, callChance }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    this.setBaby(data.baby)
    this.breaksDoors = data.breaksDoors
    this.callChance = data.callChance
  }
}

module.exports = { Zombie }
