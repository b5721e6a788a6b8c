const { grown } = require('../space')
const { Entity } = require('./entity')
const { Living } = require('./living')
const { entryInto, firstBlockOn } = require('./sight')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

const GRAVITY = 0.05
const DRAG = 0.99
const FULL_MARGIN = 0.3
/** Vanilla's unit of inaccuracy. */
const SCATTER = 0.0172275

/** @param {Living} shooter @returns {Pos} */
const muzzleOf = ({ x, y, z, eyeHeight }) => ({ x, y: y + eyeHeight - 0.1, z })

/** Bodies are this much larger to a missile. Since 1.21.6, that starts at nothing. @param {Entity} missile */
const marginOf = ({ world, ticks }) =>
  world.version.since('1.21.6') ? Math.max(0, Math.min(FULL_MARGIN, (ticks - 2) / 20)) : FULL_MARGIN

/** Something shot or thrown, which flies until it meets a body or a block. */
class Missile extends Entity {
  waterDrag = 0.6

  /** @param {World} world @param {string} type @param {number} size @param {Living} [shooter] */
  constructor(world, type, size, shooter) {
    super(world, type, size, size)
    this.shooter = shooter
    this.objectData = world.switches.set.ownerless_arrows ? 0 : (shooter?.id ?? 0)
  }

  /** From the shooter's eyes, lobbed by a fifth of the distance. @param {Living} shooter @param {Pos} mark @param {number} speed @param {number} inaccuracy */
  launch(shooter, mark, speed, inaccuracy) {
    const [x, z] = [mark.x - shooter.x, mark.z - shooter.z]
    this.shoot(shooter, { x, y: mark.y - muzzleOf(shooter).y + Math.hypot(x, z) * 0.2, z }, speed, inaccuracy)
  }

  /** @param {Living} shooter @param {Pos} along @param {number} speed @param {number} inaccuracy @param {Pos} [carried] The shooter's own motion. */
  shoot(shooter, { x, y, z }, speed, inaccuracy, carried = { x: 0, y: 0, z: 0 }) {
    const { random } = this.world
    /** @param {number} part */
    const aimed = (part) =>
      (part / (Math.hypot(x, y, z) || 1) + (random.next() - random.next()) * (inaccuracy * SCATTER)) * speed
    this.velocity = { x: aimed(x) + carried.x, y: aimed(y) + carried.y, z: aimed(z) + carried.z }
    this.spawn(muzzleOf(shooter))
  }

  /** @param {Living} _victim @param {number} _speed @returns {boolean} False if it bounces off. */
  strike(_victim, _speed) {
    return true
  }

  land() {
    this.remove()
  }

  fly() {
    const { x, y, z, velocity, world } = this
    const to = { x: x + velocity.x, y: y + velocity.y, z: z + velocity.z }
    const speed = Math.hypot(velocity.x, velocity.y, velocity.z)
    const blockAt = firstBlockOn(world, this, to)
    const victim = this.#firstBody(to, speed, blockAt)
    if (victim) {
      if (this.strike(victim, speed)) return this.remove()
      this.velocity = { x: velocity.x * -0.1, y: velocity.y * -0.1 - GRAVITY, z: velocity.z * -0.1 }
      this.jolted = true
      return
    }
    const share = Math.min(1, blockAt)
    this.yaw = (Math.atan2(velocity.x, velocity.z) * 180) / Math.PI
    this.pitch = (Math.atan2(velocity.y, Math.hypot(velocity.x, velocity.z)) * 180) / Math.PI
    this.moveTo(x + velocity.x * share, y + velocity.y * share, z + velocity.z * share)
    if (blockAt <= 1) return this.land()
    const drag = world.level.fluidAt(Math.floor(this.x), Math.floor(this.y), Math.floor(this.z)) ? this.waterDrag : DRAG
    this.velocity = { x: velocity.x * drag, y: velocity.y * drag - GRAVITY, z: velocity.z * drag }
  }

  /** @param {Pos} to @param {number} speed @param {number} before The share of this tick's flight that is free of blocks. */
  #firstBody(to, speed, before) {
    let first = null
    let earliest = before
    const margin = marginOf(this)
    for (const body of this.world.level.entitiesIn(grown(this.box, speed + margin))) {
      if (!(body instanceof Living) || body === this.shooter || !body.alive || body.hidden) continue
      // One that has bounced off starts inside the margin, and must fall clear.
      const share = entryInto(this, to, grown(body.box, margin))
      if (share >= earliest || (share === 0 && speed < 0.5)) continue
      first = body
      earliest = share
    }
    return first
  }
}

module.exports = { Missile, marginOf }
