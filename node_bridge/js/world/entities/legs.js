const { isClear } = require('./collision')
const { fall } = require('./falls')
const { LONGEST_DROP, findRoute } = require('./routes')
const { isShunned } = require('./surroundings')

/** @import { Pos } from '../space' */
/** @import { Mob } from './mob' */

const GRAVITY = 0.08
const JUMP_SPEED = 0.42
const STEP = 0.6
const AIR_FRICTION = 0.91
const GROUND_FRICTION = 0.6 * AIR_FRICTION
const WATER_FRICTION = 0.8
const LAVA_FRICTION = 0.5
const WADING_DEPTH = 0.4
const STROKE = 0.04
const CLIMB_SPEED = 0.2
const TICKS_PER_BLOCK = 20
const LEAST_PATIENCE = 40

/** How a mob gets about on foot: where it is heading, and the physics of walking, jumping and swimming. */
class Legs {
  /** Places still to pass, the next one last. @type {Pos[]} */
  route = []
  /** Whether it ran into a wall on its last move. */
  blocked = false
  #speed = 0
  /** On a straight line nothing has checked the ground, so it looks before each step. */
  #wary = false
  #patience = 0

  /** @param {Mob} mob */
  constructor(mob) {
    this.mob = mob
  }

  get idle() {
    return this.route.length === 0
  }

  /** @param {Pos} goal @param {number} speed */
  walkTo(goal, speed) {
    this.#follow(findRoute(this.mob, goal), speed, false)
  }

  /** Goes in a straight line, and stops short of cliffs, lava and fire. @param {Pos} goal @param {number} speed */
  headFor({ x, y, z }, speed) {
    this.#follow([{ x, y, z }], speed, true)
  }

  stop() {
    this.route.length = 0
  }

  /** @param {Pos[]} route @param {number} speed @param {boolean} wary */
  #follow(route, speed, wary) {
    const { mob } = this
    const next = route.at(-1) ?? mob
    this.route = route
    this.#speed = speed
    this.#wary = wary
    this.#patience = LEAST_PATIENCE + TICKS_PER_BLOCK * Math.hypot(next.x - mob.x, next.z - mob.z)
    if (route.length > 0) mob.resting = false
  }

  move() {
    const { mob } = this
    const { velocity, surroundings } = mob
    const depth = Math.max(surroundings.water, surroundings.lava)
    const grounded = mob.onGround
    const next = this.#steer(grounded && depth === 0)
    const fromY = mob.y
    velocity.x += surroundings.driftX
    velocity.z += surroundings.driftZ
    // The undead walk along the bottom, unless their way leads up.
    const rising = mob.undead ? next && next.y > mob.y : depth > Math.min(WADING_DEPTH, mob.eyeHeight / 2)
    if (depth > 0 && rising && mob.alive && mob.world.random.chance(0.8)) velocity.y += STROKE
    // One that starts from rest needs a downward push to find the floor.
    if (velocity.y === 0 && depth === 0) velocity.y = -GRAVITY * 0.98
    const drag = mob.climbs ? null : surroundings.drag
    if (drag) Object.assign(velocity, { x: velocity.x * drag[0], y: velocity.y * drag[1], z: velocity.z * drag[0] })
    this.blocked = mob.advance(STEP)
    if (drag) Object.assign(velocity, { x: 0, y: 0, z: 0 })
    fall(mob, mob.y - fromY)

    const inFluid = surroundings.water > 0 ? WATER_FRICTION : LAVA_FRICTION
    const friction = depth > 0 ? inFluid : grounded ? GROUND_FRICTION : AIR_FRICTION
    velocity.x *= friction
    velocity.z *= friction
    if (depth > 0) velocity.y = velocity.y * friction - GRAVITY / (surroundings.water > 0 ? 16 : 4)
    else velocity.y = (velocity.y - GRAVITY) * 0.98
    if (this.blocked && next) this.#surmount(depth > 0)

    const still = Math.abs(velocity.x) + Math.abs(velocity.z) < 0.003
    mob.resting = mob.onGround && this.idle && still && !(depth > 0 && rising)
    if (!mob.resting) return
    mob.velocity = { x: 0, y: -GRAVITY * 0.98, z: 0 }
    surroundings.look()
  }

  /** @param {boolean} swimming */
  #surmount(swimming) {
    const { mob } = this
    const yaw = (mob.yaw * Math.PI) / 180
    const [x, z, { box }] = [-Math.sin(yaw) * 0.3, Math.cos(yaw) * 0.3, mob]
    const rise = swimming ? Math.floor(mob.y + 1.6) - mob.y : 1.05
    const above = [box[0] + x, box[1] + rise, box[2] + z, box[3] + x, box[4] + rise, box[5] + z]
    if (mob.climbs) {
      mob.velocity.y = (CLIMB_SPEED - GRAVITY) * 0.98
      mob.fallDistance = 0
    } else if (mob.onGround || swimming) {
      const ledge = !this.#wary && this.route[this.route.length - 1].y > mob.y + STEP
      if (ledge || isClear(mob.world, above)) mob.velocity.y = mob.onGround ? JUMP_SPEED : 0.3
      else if (this.#wary) this.stop()
    }
  }

  /** Pushes it towards the next place on its route. @param {boolean} footing @returns {Pos | undefined} That place. */
  #steer(footing) {
    const { mob, route } = this
    let next = route.at(-1)
    if (next && Math.hypot(next.x - mob.x, next.z - mob.z) < 0.4 && (this.#wary || Math.abs(next.y - mob.y) < 1)) {
      route.pop()
      next = route.at(-1)
      this.#patience = LEAST_PATIENCE + TICKS_PER_BLOCK
    }
    if (!next) return undefined
    const gap = Math.hypot(next.x - mob.x, next.z - mob.z) || 1
    const [x, z] = [(next.x - mob.x) / gap, (next.z - mob.z) / gap]
    if (--this.#patience < 0 || !mob.alive || (this.#wary && this.#perilAt(mob.x + x * 0.8, mob.z + z * 0.8))) {
      this.stop()
      return undefined
    }
    // A mob's speed is both its throttle and its pace, hence the square.
    const speed = this.#speed * mob.effects.pace
    const push = speed * (footing ? speed : 0.02)
    mob.velocity.x += x * push
    mob.velocity.z += z * push
    mob.face(next)
    return next
  }

  /** A drop that would hurt, a block that harms, or water for one that is dry. @param {number} atX @param {number} atZ */
  #perilAt(atX, atZ) {
    const { mob } = this
    const { level, states } = mob.world
    const feet = Math.floor(mob.y + 0.5)
    for (let y = feet; y >= feet - LONGEST_DROP - 1; y--) {
      const state = level.stateAt(Math.floor(atX), y, Math.floor(atZ))
      const name = states.name(state)
      if (name === 'water') return mob.surroundings.water === 0
      if (name === 'lava') return mob.surroundings.lava === 0
      if (isShunned(name)) return true
      if (states.shapes[state].length > 0) return false
    }
    return mob.onGround
  }
}

module.exports = { Legs }
