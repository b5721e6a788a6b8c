const { MIN_Y, grown } = require('../space')
const { isClear } = require('./collision')
const { Entity } = require('./entity')
const { Living } = require('./living')
const { entryInto, firstBlockOn } = require('./sight')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Saved } from './entity' */

const GRAVITY = 0.05
const DRAG = 0.99
const WATER_DRAG = 0.6
/** Bodies are this much larger to an arrow. */
const MARGIN = 0.3
const STUCK_LIFETIME = 1200
const TRACKING_INTERVAL = 20

/** An arrow, in flight or stuck in a block. Nobody can pick it up. */
class Arrow extends Entity {
  /** Its damage for each block per tick of speed. */
  power = 2
  #stuckTicks = 0

  /** @param {World} world @param {Living} [shooter] */
  constructor(world, shooter) {
    super(world, 'arrow', 0.5, 0.5)
    this.shooter = shooter
    this.objectData = shooter?.id ?? 0
  }

  tick() {
    super.tick()
    if (this.onGround && !this.resting)
      this.#stick(!isClear(this.world, grown([this.x, this.y, this.z, this.x, this.y, this.z], 0.06)))
    if (this.onGround) this.#stuckTicks++
    else this.#fly()
    if (this.#stuckTicks >= STUCK_LIFETIME || this.y < MIN_Y - 64) this.remove()
    else this.track(TRACKING_INTERVAL)
  }

  /** @param {boolean} stuck */
  #stick(stuck) {
    this.onGround = this.resting = stuck
    this.velocity = { x: 0, y: 0, z: 0 }
    this.jolted = true
    this.setMetadata('in_ground', 'boolean', stuck)
  }

  #fly() {
    const { x, y, z, velocity, world } = this
    const to = { x: x + velocity.x, y: y + velocity.y, z: z + velocity.z }
    const speed = Math.hypot(velocity.x, velocity.y, velocity.z)
    const blockAt = firstBlockOn(world, this, to)
    const victim = this.#firstBody(to, speed, blockAt)
    if (victim) {
      if (victim.hurt('arrow', Math.ceil(speed * this.power), this.shooter, this)) return this.remove()
      this.velocity = { x: velocity.x * -0.1, y: velocity.y * -0.1 - GRAVITY, z: velocity.z * -0.1 }
      this.jolted = true
      return
    }
    const share = Math.min(1, blockAt)
    this.yaw = (Math.atan2(velocity.x, velocity.z) * 180) / Math.PI
    this.pitch = (Math.atan2(velocity.y, Math.hypot(velocity.x, velocity.z)) * 180) / Math.PI
    this.moveTo(x + velocity.x * share, y + velocity.y * share, z + velocity.z * share)
    if (blockAt <= 1) return this.#stick(true)
    const drag = world.level.fluidAt(Math.floor(this.x), Math.floor(this.y), Math.floor(this.z)) ? WATER_DRAG : DRAG
    this.velocity = { x: velocity.x * drag, y: velocity.y * drag - GRAVITY, z: velocity.z * drag }
  }

  /** @param {Pos} to @param {number} speed @param {number} before The share of this tick's flight that is free of blocks. */
  #firstBody(to, speed, before) {
    let first = null
    let earliest = before
    for (const body of this.world.level.entitiesIn(grown(this.box, speed + MARGIN))) {
      if (!(body instanceof Living) || body === this.shooter || !body.alive || body.hidden) continue
      // One that has bounced off starts inside the margin, and must fall clear.
      const share = entryInto(this, to, grown(body.box, MARGIN))
      if (share >= earliest || (share === 0 && speed < 0.5)) continue
      first = body
      earliest = share
    }
    return first
  }

  /** @returns {Saved} */
  save() {
    return { ...super.save(), power: this.power, stuckTicks: this.#stuckTicks }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    this.power = data.power
    this.#stuckTicks = data.stuckTicks
  }
}

module.exports = { Arrow }
