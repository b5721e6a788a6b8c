const { MIN_Y, distance } = require('../space')
const { isConsumed, sinkOrFloat } = require('./drifting')
const { Entity } = require('./entity')

/** @import { Player } from '../player/player' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Saved } from './entity' */

const ORB_SIZES = [2477, 1237, 617, 307, 149, 73, 37, 17, 7, 3, 1]
const GRAVITY = 0.03
const DRAG = 0.98
const PULL_RANGE = 8
const LIFETIME = 6000
const TRACKING_INTERVAL = 20

/** Points of experience, which drift towards a player nearby. */
class ExperienceOrb extends Entity {
  age = 0
  /** @type {Player | null} */
  #drawnTo = null

  /** @param {World} world @param {number} [points] */
  constructor(world, points = 1) {
    super(world, 'experience_orb', 0.5, 0.5)
    this.points = points
    this.velocity = { x: world.random.around(0.2), y: world.random.next() * 0.4, z: world.random.around(0.2) }
  }

  /** @param {Player[]} viewers @param {Pos & { yaw: number, pitch: number }} told */
  introduce(viewers, told) {
    if (this.world.version.since('1.21.5')) {
      super.introduce(viewers, told)
      return this.setMetadata('value', 'int', this.points)
    }
    const { x, y, z } = told
    this.world.broadcast('spawn_entity_experience_orb', { entityId: this.id, x, y, z, count: this.points }, viewers)
  }

  tick() {
    super.tick()
    if (++this.age >= LIFETIME || this.y < MIN_Y - 64) return this.remove()
    if (this.ticks % 20 === 1) this.#drawnTo = this.nearestPlayer(PULL_RANGE, (player) => player.alive)
    if (this.#drawnTo) this.#approach(this.#drawnTo)
    if (!this.resting && isConsumed(this)) return this.remove()
    if (!this.resting) this.#fly()
    this.track(TRACKING_INTERVAL)
  }

  /** @param {Player} player */
  #approach(player) {
    const chest = { x: player.x, y: player.y + player.pose.eyes / 2, z: player.z }
    const gap = distance(chest, this)
    if (gap >= PULL_RANGE || gap === 0) return
    const pull = ((1 - gap / PULL_RANGE) ** 2 * 0.1) / gap
    this.velocity.x += (chest.x - this.x) * pull
    this.velocity.y += (chest.y - this.y) * pull
    this.velocity.z += (chest.z - this.z) * pull
    this.resting = false
  }

  #fly() {
    const { velocity } = this
    sinkOrFloat(this, GRAVITY)
    this.advance(0)
    const friction = this.onGround ? DRAG * 0.6 : DRAG
    velocity.x *= friction
    velocity.y *= DRAG
    velocity.z *= friction
    this.resting = this.onGround && this.surroundings.water === 0 && velocity.x ** 2 + velocity.z ** 2 < 1e-5
  }

  /** @param {Player} player Who is close enough to take it. */
  offerTo(player) {
    if (!player.experience.absorb(this.points)) return
    this.tellOthers('collect', { collectedEntityId: this.id, collectorEntityId: player.id, pickupItemCount: 1 })
    this.remove()
  }

  /** @returns {Saved} */
  save() {
    return { ...super.save(), points: this.points, age: this.age }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    this.points = data.points
    this.age = data.age
  }
}

/** Splits points into orbs of vanilla's sizes. @param {World} world @param {Pos} position @param {number} points */
function spawnExperience(world, position, points) {
  let left = points
  for (const size of ORB_SIZES) {
    for (; left >= size; left -= size) new ExperienceOrb(world, size).spawn(position)
  }
}

module.exports = { ExperienceOrb, spawnExperience }
