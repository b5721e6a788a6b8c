const { isShunned } = require('./surroundings')

/** @import { Pos } from '../space' */
/** @import { Mob } from './mob' */

/** @typedef {Pos & { cost: number, rank: number, from: Step | null }} Step */

const [OPEN, WATER, SOLID, FENCE, DEADLY] = [0, 1, 2, 3, 4]
const MOST_STEPS_TRIED = 300
const LONGEST_DROP = 3
const WATER_PENALTY = 8
/** Above 1, the search hurries towards the goal and may miss the very shortest way. */
const HASTE = 1.5
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
]

/** One bounded A* search over the cells that a mob can stand in. A wide mob's cell is its low corner. */
class Search {
  /** @type {Map<number, number>} */
  #kinds = new Map()
  /** @type {Set<number>} */
  #reached = new Set()
  /** The best is last. @type {Step[]} */
  #frontier = []

  /** @param {Mob} mob @param {Pos} goal */
  constructor(mob, goal) {
    this.mob = mob
    this.goal = goal
    this.width = Math.ceil(mob.width)
    this.height = Math.ceil(mob.height)
  }

  /** @param {number} state */
  #classify(state) {
    const { states } = this.mob.world
    const name = states.name(state)
    if (name === 'lava' || isShunned(name)) return DEADLY
    if (name === 'water') return WATER
    if (name.endsWith('_door')) {
      return states.get(state, 'open') === 'true' || (this.mob.breaksDoors && name !== 'iron_door') ? OPEN : FENCE
    }
    const top = Math.max(0, ...states.shapes[state].map((box) => box[4]))
    return top > 1 ? FENCE : top > 0.2 ? SOLID : OPEN
  }

  /** The worst of what is in one layer of the mob's footprint. @param {number} x @param {number} y @param {number} z */
  #layer(x, y, z) {
    let worst = OPEN
    for (let dx = 0; dx < this.width; dx++) {
      for (let dz = 0; dz < this.width; dz++) {
        const state = this.mob.world.level.stateAt(x + dx, y, z + dz)
        if (state === 0) continue
        let kind = this.#kinds.get(state)
        if (kind === undefined) {
          kind = this.#classify(state)
          this.#kinds.set(state, kind)
        }
        worst = Math.max(worst, kind)
      }
    }
    return worst
  }

  /** @param {number} x @param {number} y @param {number} z */
  #fits(x, y, z) {
    for (let up = 0; up < this.height; up++) if (this.#layer(x, y + up, z) > WATER) return false
    return true
  }

  /** @param {Step} from @param {number} x @param {number} z @returns {number | null} The height that a step there ends at. */
  #landing(from, x, z) {
    if (!this.#fits(x, from.y, z)) {
      const headroom = this.#layer(from.x, from.y + this.height, from.z) <= WATER
      return headroom && this.#layer(x, from.y, z) === SOLID && this.#fits(x, from.y + 1, z) ? from.y + 1 : null
    }
    for (let y = from.y; y >= from.y - LONGEST_DROP; y--) {
      const floor = this.#layer(x, y - 1, z)
      if (floor === SOLID || this.#layer(x, y, z) === WATER) return y
      if (floor > SOLID) return null
    }
    return null
  }

  /** @param {Pos} cell */
  #remaining({ x, y, z }) {
    const { goal, width } = this
    return Math.sqrt((x + width / 2 - goal.x) ** 2 + (y - goal.y) ** 2 + (z + width / 2 - goal.z) ** 2)
  }

  /** @param {Step | null} from @param {number} x @param {number} y @param {number} z @param {number} length */
  #offer(from, x, y, z, length) {
    const key = ((x & 1023) << 19) | ((z & 1023) << 9) | (y & 511)
    if (this.#reached.has(key)) return
    this.#reached.add(key)
    const cost = (from?.cost ?? 0) + length + (this.#layer(x, y, z) === WATER ? WATER_PENALTY : 0)
    const step = { x, y, z, cost, rank: 0, from }
    step.rank = cost + HASTE * this.#remaining(step)
    const frontier = this.#frontier
    let place = frontier.length
    for (; place > 0 && frontier[place - 1].rank < step.rank; place--) frontier[place] = frontier[place - 1]
    frontier[place] = step
  }

  /** @param {Step} step */
  #expand(step) {
    const { x, y, z } = step
    const level = SIDES.map(([dx, dz]) => {
      const landing = this.#landing(step, x + dx, z + dz)
      if (landing !== null) this.#offer(step, x + dx, landing, z + dz, 1 + Math.abs(landing - y) / 2)
      return landing === y
    })
    for (let side = 0; side < 4; side++) {
      const next = (side + 1) % 4
      if (!level[side] || !level[next]) continue
      const [toX, toZ] = [x + SIDES[side][0] + SIDES[next][0], z + SIDES[side][1] + SIDES[next][1]]
      if (this.#landing(step, toX, toZ) === y) this.#offer(step, toX, y, toZ, Math.SQRT2)
    }
    if (this.#layer(x, y + 1, z) === WATER && this.#fits(x, y + 1, z)) this.#offer(step, x, y + 1, z, 1)
  }

  /** @returns {Pos[]} */
  run() {
    const { mob, width } = this
    this.#offer(null, Math.round(mob.x - width / 2), Math.floor(mob.y + 0.5), Math.round(mob.z - width / 2), 0)
    let [best] = this.#frontier
    for (let tried = 0; tried < MOST_STEPS_TRIED && this.#remaining(best) > width; tried++) {
      const step = this.#frontier.pop()
      if (!step) break
      if (this.#remaining(step) < this.#remaining(best)) best = step
      this.#expand(step)
    }
    const route = []
    for (let step = best; step.from; step = step.from) {
      route.push({ x: step.x + width / 2, y: step.y, z: step.z + width / 2 })
    }
    return route
  }
}

/**
 * A way to the goal, or else to the nearest place found. It keeps out of lava and blocks that harm, and off drops that hurt.
 * @param {Mob} mob @param {Pos} goal @returns {Pos[]} Places for its feet, the last one first.
 */
const findRoute = (mob, goal) => new Search(mob, goal).run()

module.exports = { LONGEST_DROP, findRoute }
