// A course for a boat. It is wider than a block, so the course runs along the corners where four cells of water meet.
const { STRAIGHT } = require('./ground')
const { pop, push } = require('./heap')

/** @import { Terrain } from '../senses/terrain' */
/** @typedef {{x: number, z: number}} Spot */
/** @typedef {Spot & {cost: number, rank: number, from: Buoy | null, bank?: Spot}} Buoy With a bank, it is the step ashore. */

const MOST_BUOYS = 30000
const THERE = 2
/** For each block that is left to walk from a bank. */
const ON_FOOT = 2.5
/** A bank is the wrong one if over half of so many blocks from it towards the goal are water. */
const INLAND = 24
const NEAR_A_BANK = 1
const GREED = 1.1
const WAYS = [...STRAIGHT, ...[1, -1].flatMap((dx) => [1, -1].map((dz) => ({ dx, dz })))]
/** From a corner, the cells that touch the sides of its four. */
const BESIDE = [-1, 0].flatMap((along) =>
  [-2, 1].flatMap((out) => [
    { dx: along, dz: out },
    { dx: out, dz: along },
  ]),
)

/** @param {number} x @param {number} z */
const keyOf = (x, z) => ((x & 0x7fff) << 15) | (z & 0x7fff)

/** The still water at one level. */
class Waters {
  /** @type {Map<number, boolean>} */
  #cells = new Map()

  /** @param {Terrain} terrain @param {number} y */
  constructor(terrain, y) {
    this.terrain = terrain
    this.y = y
  }

  /** With room for a rider above it. @param {number} x @param {number} z */
  #open(x, z) {
    let open = this.#cells.get(keyOf(x, z))
    if (open === undefined) {
      const [{ water, name, top, block }, ...above] = [0, 1, 2].map((up) => this.terrain.at(x, this.y + up, z))
      const still = name === 'water' ? block.metadata === 0 : water && name !== 'bubble_column' && top === 0
      open = still && above.every((kind) => kind.open && kind.top === 0 && !kind.water)
      this.#cells.set(keyOf(x, z), open)
    }
    return open
  }

  /** Whether a square about a point is all water. @param {number} x @param {number} z @param {number} half its width */
  fits(x, z, half = 1) {
    for (let cx = Math.floor(x - half); cx < x + half; cx++) {
      for (let cz = Math.floor(z - half); cz < z + half; cz++) if (!this.#open(cx, cz)) return false
    }
    return true
  }

  /** Whether somebody can step out onto a cell. @param {number} x @param {number} z */
  isBank(x, z) {
    const [floor, ...above] = [0, 1, 2].map((up) => this.terrain.at(x, this.y + up, z))
    return floor.tread > 0 && !floor.harmful && !floor.water && above.every((kind) => kind.open && !kind.water)
  }
}

/** A* to a column. If it `lands`, a bank will do too, and without a column the nearest. */
class Course {
  /** @type {Buoy | null} */
  end = null
  #left = MOST_BUOYS
  /** @type {Buoy[]} */
  #frontier = []
  /** @type {Map<number, Buoy>} */
  #best = new Map()
  /** @type {Buoy | null} */
  #nearest = null

  /** @param {Waters} waters @param {Spot} start @param {Spot | null} goal @param {boolean} lands */
  constructor(waters, start, goal, lands) {
    this.waters = waters
    this.goal = goal
    this.lands = lands
    for (const x of [Math.floor(start.x), Math.ceil(start.x)]) {
      for (const z of [Math.floor(start.z), Math.ceil(start.z)])
        this.#reach(null, x, z, Math.hypot(x - start.x, z - start.z))
    }
  }

  get over() {
    return this.end !== null || this.#frontier.length === 0 || this.#left <= 0
  }

  /** @param {Spot} point */
  #toGo({ x, z }) {
    return this.goal ? Math.hypot(this.goal.x + 0.5 - x, this.goal.z + 0.5 - z) : 0
  }

  /** @param {Spot} bank */
  #leadsOn(bank) {
    const { goal, waters } = this
    const toGo = this.#toGo(bank)
    let wet = 0
    for (let step = 1; goal && step < Math.min(INLAND, toGo); step++) {
      const [x, z] = [bank.x + ((goal.x - bank.x) * step) / toGo, bank.z + ((goal.z - bank.z) * step) / toGo]
      wet += Number(waters.terrain.at(Math.round(x), waters.y, Math.round(z)).water)
    }
    return wet <= Math.min(INLAND, toGo) / 2
  }

  /** @param {Buoy | null} from @param {number} x @param {number} z @param {number} length */
  #reach(from, x, z, length) {
    const { waters } = this
    if (!waters.fits(x, z) || (from && !(waters.fits(from.x, z) && waters.fits(x, from.z)))) return
    const cost = (from?.cost ?? 0) + length + (waters.fits(x, z, 2) ? 0 : NEAR_A_BANK)
    if (cost >= (this.#best.get(keyOf(x, z))?.cost ?? Number.POSITIVE_INFINITY) - 0.5) return
    const buoy = { x, z, cost, rank: cost + GREED * this.#toGo({ x, z }), from }
    this.#best.set(keyOf(x, z), buoy)
    push(this.#frontier, buoy)
  }

  /** @param {number} most */
  advance(most) {
    let count = 0
    for (; count < most && !this.over; count++, this.#left--) {
      const at = pop(this.#frontier)
      if (at.bank || (this.goal && this.#toGo(at) <= THERE && !this.waters.isBank(this.goal.x, this.goal.z)))
        this.end = at
      if (this.end || this.#best.get(keyOf(at.x, at.z)) !== at) continue
      if (!this.#nearest || this.#toGo(at) < this.#toGo(this.#nearest)) this.#nearest = at
      for (const { dx, dz } of WAYS) this.#reach(at, at.x + dx, at.z + dz, Math.hypot(dx, dz))
      for (const { dx, dz } of this.lands ? BESIDE : []) {
        const bank = { x: at.x + dx, z: at.z + dz }
        if (!this.waters.isBank(bank.x, bank.z) || !this.#leadsOn(bank)) continue
        const rank = at.cost + ON_FOOT * this.#toGo({ x: bank.x + 0.5, z: bank.z + 0.5 })
        // A little past the corner, so that the boat comes to rest against the bank.
        const [x, z] = [at.x + Math.trunc(dx + 0.5) * 0.3, at.z + Math.trunc(dz + 0.5) * 0.3]
        push(this.#frontier, { x, z, cost: at.cost, rank, from: at, bank })
      }
    }
    return count
  }

  /** To its end, or else as near as it came. */
  get way() {
    const way = []
    for (let at = this.end ?? this.#nearest; at; at = at.from) way.push(at)
    return way.reverse()
  }
}

module.exports = { Course, Waters }
