const { rollDrops } = require('../data/tables')
const { isClear } = require('./collision')
const { spawnExperience } = require('./experience')
const { DroppedItem } = require('./item')
const { Legs } = require('./legs')
const { Living } = require('./living')
const { Marks } = require('./marks')

/** @import { Player } from '../player/player' */
/** @import { Pos } from '../space' */
/** @import { Stack } from '../stack' */
/** @import { World } from '../world' */
/** @import { Entity, Saved } from './entity' */

const MEAN_TICKS_BETWEEN_STROLLS = 120
/** Further than this from every player, a mob stands still. */
const STROLL_RANGE = 32
/** How far from its post a leashed mob strolls, on each axis. */
const LEAD = 4
const TRACKING_INTERVAL = 3
const FLAG_NO_AI = 0x01
const FLAG_AGGRESSIVE = 0x04
/** These drop only for a player's kill. */
const RARE_LOOT = new Set(['iron_ingot', 'carrot', 'potato', 'spider_eye', 'phantom_membrane'])

/** An animal or a monster: a body that the server moves. */
class Mob extends Living {
  /** Without AI it has no physics either: it neither falls nor is knocked back. */
  noAi = false
  baby = false
  /** Negative while it is growing up, counting up, which a baby zombie never does. Positive while it rests from breeding. */
  age = 0
  climbs = false
  breaksDoors = false
  /** At rest, unharmed, and where its viewers have it: while it rests it has only to think. Most mobs are, most of the time. */
  calm = false
  /** @type {Legs} */
  legs = new Legs(this)
  /** @type {Marks | null} */
  marks = null

  /** @param {World} world @param {string} type @param {number} speed The movement speed attribute. */
  constructor(world, type, speed) {
    super(world, type, world.tables.mobs[type])
    this.speed = speed
    this.yaw = world.random.around(180)
  }

  /** @returns {string} */
  get name() {
    return this.marks?.marked.name ?? super.name
  }

  /** @param {Player[]} viewers */
  showTo(viewers) {
    if (!super.showTo(viewers)) return false
    this.marks?.showTo(viewers)
    return true
  }

  remove() {
    this.marks?.untie()
    super.remove()
  }

  /** The points that a player's kill leaves. */
  get experienceReward() {
    return 0
  }

  /** @param {boolean} baby */
  setBaby(baby) {
    const { width, height } = this.world.tables.mobs[this.type]
    const scale = baby ? 0.5 : 1
    this.baby = baby
    this.resize(width * scale, height * scale)
    this.setMetadata('baby', 'boolean', baby)
  }

  /** @param {number} age */
  setAge(age) {
    const { width } = this
    this.age = age
    this.setBaby(age < 0)
    if (this.width > width) this.#findRoom((this.width - width) / 2)
  }

  /** One that grows up against a fence is moved clear, or it would walk through. @param {number} reach */
  #findRoom(reach) {
    const { x, y, z } = this
    for (const dx of [0, reach, -reach]) {
      for (const dz of [0, reach, -reach]) {
        this.moveTo(x + dx, y, z + dz)
        if (isClear(this.world, this.box)) return
      }
    }
    this.moveTo(x, y, z)
  }

  disableAi() {
    this.noAi = true
    this.setFlag('mob_flags', FLAG_NO_AI, true)
  }

  /** @param {boolean} aggressive */
  setAggressive(aggressive) {
    this.setFlag('mob_flags', FLAG_AGGRESSIVE, aggressive)
  }

  /** @param {Pos} pos */
  face({ x, z }) {
    this.calm = false
    this.yaw = (Math.atan2(this.x - x, z - this.z) * 180) / Math.PI
  }

  tick() {
    if (this.age > 0) this.age--
    else if (this.age < 0 && ++this.age === 0) this.setAge(0)
    if (this.calm && this.resting) {
      this.ticks++
      this.think()
      if (this.calm && this.resting) return
    } else {
      super.tick()
      if (!this.chunk || this.noAi) return
      if (this.alive) this.think()
    }
    if (!this.chunk) return
    const { resting } = this
    if (!resting) this.move()
    this.track(TRACKING_INTERVAL)
    this.calm = resting && this.ticks % TRACKING_INTERVAL === 0 && this.untroubled
  }

  think() {
    if (!this.legs.idle || !this.world.random.chance(1 / MEAN_TICKS_BETWEEN_STROLLS)) return
    if (this.nearestPlayer(STROLL_RANGE)) this.wander(10, this.speed)
  }

  move() {
    this.legs.move()
  }

  /** @param {number} range @param {number} speed */
  wander(range, speed) {
    const { random } = this.world
    const post = this.marks?.marked.post
    const [{ x, z }, reach] = post ? [post, LEAD] : [this, range]
    this.legs.headFor({ x: x + random.around(reach), y: this.y, z: z + random.around(reach) }, speed)
  }

  /** @returns {Stack[]} */
  loot() {
    const { tables, random } = this.world
    const stacks = rollDrops(tables.mobs[this.type].drops, random)
    return stacks.flatMap((stack) => {
      if (RARE_LOOT.has(stack.name) && !this.hurtByPlayer) return []
      const roasted = this.fireTicks > 0 && tables.cooked('smoker', stack)
      return [roasted ? { ...stack, name: roasted.result } : stack]
    })
  }

  /** @param {string} cause @param {Entity} [attacker] */
  die(cause, attacker) {
    const { world } = this
    if (!world.switches.set.late_loot) this.#dropLoot()
    super.die(cause, attacker)
  }

  vanish() {
    if (this.world.switches.set.late_loot) this.#dropLoot()
    super.vanish()
  }

  #dropLoot() {
    const { world } = this
    if (!world.rules.doMobLoot) return
    for (const stack of this.loot()) new DroppedItem(world, stack).spawn(this)
    if (this.hurtByPlayer) spawnExperience(world, this, this.experienceReward)
  }

  /** @returns {Saved} */
  save() {
    return { ...super.save(), noAi: this.noAi, age: this.age, ...(this.marks && { marks: this.marks.marked }) }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    if (data.age) this.setAge(data.age)
    if (data.noAi) this.disableAi()
    if (data.marks) this.marks = new Marks(this, data.marks)
  }
}

module.exports = { Mob }
