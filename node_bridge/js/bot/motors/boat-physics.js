// A boat's motion for one tick, as a game client works it out. Currents are left out, since no course is set through one.

/** @import { Terrain } from '../senses/terrain' */
/** @typedef {{forward?: boolean, backward?: boolean, left?: boolean, right?: boolean}} Keys */

const HALF_WIDTH = 1.375 / 2
const HEIGHT = 0.5625
const GRAVITY = 0.04
const DRAUGHT = 0.65
/** The share of its speed, and of its turning, that it keeps each tick. */
const GLIDE = { afloat: 0.9, aground: 0.6, sunk: 0.45 }
const THRUST = { forward: 0.04, backward: -0.005, turning: 0.005 }
const HAIR = 1e-7

/** How high the water stands in a cell. @param {Terrain} terrain @param {number} x @param {number} y @param {number} z */
function depthAt(terrain, x, y, z) {
  const { water, name, block } = terrain.at(x, y, z)
  if (!water) return 0
  if (terrain.at(x, y + 1, z).water) return 1
  const level = name === 'water' ? Number(block.getProperties().level) : 0
  return (level < 8 ? 8 - level : 8) / 9
}

class Hull {
  velocity = [0, 0, 0]
  /** Degrees a tick. */
  spin = 0
  onGround = false

  /** @param {Terrain} terrain @param {number[]} position @param {number} yaw In the game's degrees. */
  constructor(terrain, position, yaw) {
    this.terrain = terrain
    this.position = position
    this.yaw = yaw
  }

  get #box() {
    const [x, y, z] = this.position
    return [x - HALF_WIDTH, y, z - HALF_WIDTH, x + HALF_WIDTH, y + HEIGHT, z + HALF_WIDTH]
  }

  /** How far the water stands above its bottom. */
  get immersion() {
    const box = this.#box
    let deepest = 0
    for (let x = Math.floor(box[0]); x < box[3]; x++) {
      for (let z = Math.floor(box[2]); z < box[5]; z++) {
        for (let y = Math.floor(box[1]); y < box[4]; y++) {
          const depth = depthAt(this.terrain, x, y, z)
          if (depth > 0) deepest = Math.max(deepest, y + depth - box[1])
        }
      }
    }
    return deepest
  }

  /** @param {Keys} keys */
  tick({ forward = false, backward = false, left = false, right = false }) {
    const { velocity, immersion } = this
    const sunk = immersion > HEIGHT
    const glide = sunk ? GLIDE.sunk : immersion === 0 && this.onGround ? GLIDE.aground : GLIDE.afloat
    const lift = sunk ? 0.01 : immersion / HEIGHT
    velocity[1] -= GRAVITY
    if (lift > 0) velocity[1] = (velocity[1] + (lift * GRAVITY) / DRAUGHT) * 0.75
    this.spin = this.spin * glide + Number(right) - Number(left)
    this.yaw += this.spin
    const turning = left !== right && !forward && !backward
    const thrust =
      Number(forward) * THRUST.forward + Number(backward) * THRUST.backward + Number(turning) * THRUST.turning
    const heading = (this.yaw * Math.PI) / 180
    velocity[0] = velocity[0] * glide - Math.sin(heading) * thrust
    velocity[2] = velocity[2] * glide + Math.cos(heading) * thrust

    const falling = velocity[1] < 0
    this.onGround = !this.#slide(1) && falling
    for (const axis of Math.abs(velocity[0]) < Math.abs(velocity[2]) ? [2, 0] : [0, 2]) this.#slide(axis)
  }

  /** @param {number} axis @returns {boolean} Whether it went the whole way. */
  #slide(axis) {
    const [box, wanted] = [this.#box, this.velocity[axis]]
    let allowed = wanted
    for (let x = Math.floor(box[0] - 1); x < box[3] + 1; x++) {
      for (let z = Math.floor(box[2] - 1); z < box[5] + 1; z++) {
        for (let y = Math.floor(box[1] - 1 + Math.min(0, wanted)); y < box[4] + 1; y++) {
          for (const shape of this.terrain.at(x, y, z).boxes) {
            const other = shape.map((edge, side) => edge + [x, y, z][side % 3])
            const apart = (/** @type {number} */ n) => other[n] >= box[n + 3] - HAIR || other[n + 3] <= box[n] + HAIR
            if (apart((axis + 1) % 3) || apart((axis + 2) % 3)) continue
            if (wanted > 0 && other[axis] >= box[axis + 3] - HAIR)
              allowed = Math.min(allowed, other[axis] - box[axis + 3])
            if (wanted < 0 && other[axis + 3] <= box[axis] + HAIR)
              allowed = Math.max(allowed, other[axis + 3] - box[axis])
          }
        }
      }
    }
    this.position[axis] += allowed
    if (allowed !== wanted) this.velocity[axis] = 0
    return allowed === wanted
  }
}

module.exports = { GLIDE, HALF_WIDTH, HEIGHT, Hull }
