const { distance, grown, overlap } = require('../../space')
const { Monster } = require('./monster')

/** @import { Pos } from '../../space' */
/** @import { World } from '../../world' */
/** @import { Entity } from '../entity' */
/** @import { Living } from '../living' */

const SIDEWAYS_RANGE = 16
const CIRCLING_SPEED = 0.4
const SWOOPING_SPEED = 0.7
/** The share of the gap between its velocity and the one it wants that it closes each tick. */
const AGILITY = 0.15
const LONGEST_SWOOP = 200

/** It circles high over a player, and dives to bite. */
class Phantom extends Monster {
  undead = true
  /** The centre of its circle. @type {Pos | null} */
  #anchor = null
  #radius = this.world.random.between(5, 15)
  #clockwise = this.world.random.chance(0.5)
  /** Negative while it circles, counting up to the next swoop. */
  #swoopTicks = -10

  /** @param {World} world */
  constructor(world) {
    super(world, 'phantom', { speed: CIRCLING_SPEED, damage: 2, range: 64 })
  }

  findPrey() {
    return this.nearestPlayer(this.range, (player) => {
      const below = Math.max(Math.abs(player.x - this.x), Math.abs(player.z - this.z)) <= SIDEWAYS_RANGE
      return below && player.alive && !player.invulnerable && this.sees(player)
    })
  }

  idle() {
    this.#swoopTicks = -10
    this.#circle()
  }

  /** @param {Living} target */
  hunt(target) {
    if (++this.#swoopTicks < 0) return this.#circle()
    this.#flyAt({ x: target.x, y: target.y + target.height / 2, z: target.z }, SWOOPING_SPEED)
    if (overlap(grown(this.box, 0.2), target.box)) this.strike(target)
    else if (this.#swoopTicks < LONGEST_SWOOP && !this.legs.blocked) return
    this.#pullUp(target)
  }

  /** @param {Pos} over */
  #pullUp({ x, y, z }) {
    const { random } = this.world
    this.#anchor = { x, y: y + random.between(10, 29), z }
    this.#swoopTicks = -20 * random.between(8, 11)
  }

  #circle() {
    this.#anchor ??= { x: this.x, y: this.y + 5, z: this.z }
    if (this.legs.blocked) this.#clockwise = !this.#clockwise
    const { x, y, z } = this.#anchor
    const angle = Math.atan2(this.z - z, this.x - x) + (this.#clockwise ? 0.5 : -0.5)
    this.#flyAt({ x: x + Math.cos(angle) * this.#radius, y, z: z + Math.sin(angle) * this.#radius }, this.speed)
  }

  /** @param {Pos} goal @param {number} speed */
  #flyAt(goal, speed) {
    const { velocity } = this
    const scale = speed / (distance(this, goal) || 1)
    velocity.x += ((goal.x - this.x) * scale - velocity.x) * AGILITY
    velocity.y += ((goal.y - this.y) * scale - velocity.y) * AGILITY
    velocity.z += ((goal.z - this.z) * scale - velocity.z) * AGILITY
  }

  move() {
    const { x, y, z } = this.velocity
    this.face({ x: this.x + x, y: this.y, z: this.z + z })
    this.pitch = (Math.atan2(y, Math.hypot(x, z)) * 180) / Math.PI
    this.legs.blocked = this.advance(0)
  }

  /** A wound breaks off a swoop. @param {string} cause @param {number} lost @param {Entity} [attacker] */
  suffer(cause, lost, attacker) {
    super.suffer(cause, lost, attacker)
    if (this.target && this.#swoopTicks >= 0) this.#pullUp(this.target)
  }
}

module.exports = { Phantom }
