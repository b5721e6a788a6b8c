// A* over the cells that a player can stand in. It walks, steps up, drops, swims, passes doors and, where allowed,
// digs its way out. It is bounded by nodes, not by time, which the stepped clock freezes.
const { inBoxes } = require('../senses/terrain')

/** @typedef {import('../senses/scan').Cell} Cell */
/** @typedef {import('../senses/kinds').Kind} Kind */
/** @typedef {{x: number, y: number, z: number, floor: number, cost: number, rank: number, digs: Cell[] | null, from: Step | null}} Step */
/** @typedef {{path: Step[], complete: boolean, enclosed: boolean}} Route */

const MAX_NODES = 12000
/** With fewer cells than this to go to, it is the bot that is shut in, not its goal. */
const ENCLOSURE = 1500
const TICKS_PER_BLOCK = 4.6
/** A hole is worth a detour of this many blocks on top of the time that it takes. */
const DIG_PENALTY = 3
const SAFE_DROP = 3
const JUMP_HEIGHT = 1.2
const GREED = 1.3
const BERTH = 6
const STRAIGHT = [
  { dx: 1, dz: 0, bit: 1 },
  { dx: -1, dz: 0, bit: 2 },
  { dx: 0, dz: 1, bit: 4 },
  { dx: 0, dz: -1, bit: 8 },
]
/** With the bits of the two sides that each passes between. */
const DIAGONAL = STRAIGHT.slice(0, 2).flatMap((one) =>
  STRAIGHT.slice(2).map((other) => ({ dx: one.dx, dz: other.dz, sides: one.bit | other.bit })),
)

/** @param {number} x @param {number} y @param {number} z */
const keyOf = (x, y, z) => ((x & 1023) << 19) | ((z & 1023) << 9) | (y & 511)

/** @param {Kind} below @param {Kind} feet @param {Kind} head */
const passable = (below, feet, head) => feet.open && head.open && !below.harmful && below.top <= 1

/** @param {Kind} cell @param {Kind} below @param {number} y */
function floorOf(cell, below, y) {
  if (below.harmful || below.top > 1) return Number.NaN
  if (!below.open) return y - 1 + below.top
  return cell.water ? y : Number.NaN
}

/**
 * The height of the feet of a player in a cell, whatever fills it; NaN if nothing would bear one.
 * @param {import('../senses/terrain').Terrain} terrain @param {number} x @param {number} y @param {number} z
 */
const floorAt = (terrain, x, y, z) => floorOf(terrain.at(x, y, z), terrain.at(x, y - 1, z), y)

/** @param {Step[]} heap @param {Step} step */
function push(heap, step) {
  let at = heap.length
  for (; at > 0 && heap[(at - 1) >> 1].rank > step.rank; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1]
  heap[at] = step
}

/** @param {Step[]} heap */
function pop(heap) {
  const first = heap[0]
  const last = /** @type {Step} */ (heap.pop())
  let at = 0
  for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
    if (child + 1 < heap.length && heap[child + 1].rank < heap[child].rank) child++
    if (heap[child].rank >= last.rank) break
    heap[at] = heap[child]
  }
  if (heap.length > 0) heap[at] = last
  return first
}

class Search {
  /**
   * @param {import('../senses/terrain').Terrain} terrain
   * @param {Cell} start
   * @param {import('./goals').Goal} goal
   * @param {object} manner
   * @param {Record<string, number>} manner.diggable ticks to dig each kind of block that may be dug
   * @param {number} [manner.nodes] after which it gives up
   * @param {Set<number>} [manner.letDown] cells that met the goal on paper but not when stood in
   * @param {((cell: import('../senses/scan').Cell) => boolean) | null} [manner.mayDig] a guest's test of each cell
   * @param {number[][][]} [manner.spared] boxes in which nothing is dug
   * @param {import('../senses/terrain').Point[]} [manner.shunned] monsters, to be given a wide berth
   * @param {Set<number>} [manner.trodden] a miner goes home by these, and takes no short cut through a cave
   */
  constructor(terrain, [x, y, z], goal, manner) {
    const { diggable, letDown = new Set(), mayDig = null, spared = [], shunned = [], trodden = new Set() } = manner
    const floor = floorAt(terrain, x, y, z)
    const cover = terrain.cover(x, y, z)
    /** @type {Step} */
    this.start = { x, y, z, floor: Number.isNaN(floor) ? y : floor, cost: 0, rank: 0, digs: null, from: null }
    this.nearest = this.start
    this.gap = Number.POSITIVE_INFINITY
    this.complete = false
    this.nodesLeft = manner.nodes ?? MAX_NODES
    this.spared = spared
    this.shunned = shunned
    this.trodden = trodden
    /** Below this height, ground that the bot has not trodden is a cave. */
    this.underground = cover > 6 && trodden.has(Search.key(this.start)) ? y + cover - 6 : Number.NEGATIVE_INFINITY
    /** Whoever is in fire or lava already may go on through it to get out. */
    this.wading = terrain.at(x, y, z).harmful
    this.mayDig = mayDig
    this.letDown = letDown
    this.terrain = terrain
    this.goal = goal
    this.diggable = new Map(Object.entries(diggable))
    this.frontier = [this.start]
    this.best = new Map([[Search.key(this.start), this.start]])
  }

  /** @param {{x: number, y: number, z: number}} cell */
  static key({ x, y, z }) {
    return keyOf(x, y, z)
  }

  get over() {
    return this.complete || this.frontier.length === 0 || this.nodesLeft === 0
  }

  /** Searches on for so many nodes at most, and says how many it took. */
  advance(most = Number.POSITIVE_INFINITY) {
    let nodes = 0
    for (; nodes < most && !this.over; nodes++, this.nodesLeft--) {
      const step = pop(this.frontier)
      const key = Search.key(step)
      if (this.best.get(key) !== step) continue
      this.complete = !this.letDown.has(key) && this.goal.standingPoint(step) !== null
      const distance = this.goal.distance(step)
      // Part of the way is no use if it ends in a cave under the goal.
      const better =
        distance < this.gap && (step.y >= this.start.y - 2 || this.terrain.cover(step.x, step.y, step.z) === 0)
      if (this.complete || better) {
        this.nearest = step
        this.gap = distance
      }
      this.expand(step)
    }
    return nodes
  }

  /** The way to the goal, or as near to it as the search has come. @returns {Route} */
  route() {
    const { complete } = this
    const path = []
    for (let /** @type {Step | null} */ step = this.nearest; step; step = step.from) path.push(step)
    return { path: path.reverse(), complete, enclosed: !complete && this.best.size < ENCLOSURE }
  }

  /** Each block around is read once, which is most of the work. @param {Step} from */
  expand(from) {
    const { terrain } = this
    const { x, y, z } = from
    const doorway = terrain.at(x, y, z).door
    let openSides = 0
    for (const { dx, dz, bit } of STRAIGHT) {
      const toX = x + dx
      const toZ = z + dz
      const below = terrain.at(toX, y - 1, toZ)
      const feet = terrain.at(toX, y, toZ)
      const head = terrain.at(toX, y + 1, toZ)
      if (passable(below, feet, head)) openSides |= bit
      if (doorway && doorway.axis !== (dx ? 'x' : 'z')) continue
      // Turning back on a fresh stair would dig away the step above or below.
      if (from.digs && from.from?.x === toX && from.from.z === toZ) continue
      this.move(from, toX, y, toZ, feet, below, y + 1, 1)
      this.move(from, toX, y + 1, toZ, head, feet, y + 2, 2)
      if (!(below.open || below.door || this.wading)) continue
      for (let drop = 1, cell = below; drop <= SAFE_DROP && (drop === 1 || cell.open); drop++) {
        const under = terrain.at(toX, y - drop - 1, toZ)
        // A long drop may not be climbed again, so it costs more than its time.
        this.move(from, toX, y - drop, toZ, cell, under, y + 1, drop === 1 ? 1.3 : 3 * drop)
        cell = under
      }
    }
    for (const { dx, dz, sides } of DIAGONAL) {
      if (doorway || (openSides & sides) !== sides) continue
      const below = terrain.at(x + dx, y - 1, z + dz)
      const feet = terrain.at(x + dx, y, z + dz)
      if (passable(below, feet, terrain.at(x + dx, y + 1, z + dz))) {
        this.move(from, x + dx, y, z + dz, feet, below, y + 1, Math.SQRT2)
      }
    }
    const above = terrain.at(x, y + 1, z)
    if (above.water) this.move(from, x, y + 1, z, above, terrain.at(x, y, z), y + 2, 1)
  }

  /**
   * Considers going to a cell, with its column clear from there up to `ceiling`.
   * @param {Step} from @param {number} x @param {number} y @param {number} z @param {Kind} cell @param {Kind} below
   * @param {number} ceiling @param {number} effort
   */
  move(from, x, y, z, cell, below, ceiling, effort) {
    const { terrain } = this
    const floor = this.wading && cell.harmful ? y : floorOf(cell, below, y)
    if (!(floor - from.floor <= JUMP_HEIGHT && from.floor - floor <= SAFE_DROP)) return
    // A swimmer keeps making for the air, and so never gets down to a cell that is under water.
    if (y < from.y && cell.water && terrain.at(x, y + 1, z).water) return
    const key = keyOf(x, y, z)
    const known = this.best.get(key)?.cost ?? Number.POSITIVE_INFINITY
    if (known <= from.cost + effort) return
    /** @type {Step} */
    const step = { x, y, z, floor, cost: from.cost + effort, rank: 0, digs: null, from }
    if (y > from.y && !this.clear(step, from.x, from.y + 2, from.z)) return
    for (let level = ceiling; level >= y; level--) if (!this.clear(step, x, level, z)) return
    // Landing on farmland tramples it.
    if (y !== from.y && below.name === 'farmland') step.cost += 40
    if (cell.water) step.cost += terrain.at(x, y + 1, z).water ? 20 : 1.5
    if (known <= step.cost) return
    for (const { dx, dz } of STRAIGHT) {
      if (terrain.at(x + dx, y - 1, z + dz).harmful || terrain.at(x + dx, y, z + dz).harmful) step.cost += 4
    }
    if (y < this.underground && !this.trodden.has(key)) step.cost += 10
    for (const monster of this.shunned) {
      step.cost += Math.max(
        0,
        BERTH - Math.abs(monster.x - x - 0.5) - Math.abs(monster.y - y) - Math.abs(monster.z - z - 0.5),
      )
    }
    if (known <= step.cost) return
    step.rank = step.cost + GREED * this.goal.distance(step)
    this.best.set(key, step)
    push(this.frontier, step)
  }

  /** Whether a step can pass a cell, adding the digging to it. @param {Step} step @param {number} x @param {number} y @param {number} z */
  clear(step, x, y, z) {
    const { terrain } = this
    const kind = terrain.at(x, y, z)
    if (kind.open || (this.wading && kind.harmful && kind.top === 0)) return true
    if (kind.door)
      return x === step.x && z === step.z && y - step.y < 2 && kind.door.axis === (step.from?.x === x ? 'z' : 'x')
    const ticks = this.diggable.get(kind.name)
    // Digging downwards would lead under walls.
    if (ticks === undefined || step.y < (step.from?.y ?? 0)) return false
    // What rests on a block may be somebody's bed or table, and what is loose comes in after it.
    const above = terrain.at(x, y + 1, z)
    if (above.loose || (!above.open && !this.diggable.has(above.name))) return false
    for (const { dx, dz } of STRAIGHT) {
      const side = terrain.at(x + dx, y, z + dz)
      if (side.water || side.harmful) return false
    }
    if (inBoxes(this.spared, x, y, z) || (this.mayDig && !this.mayDig([x, y, z]))) return false
    step.cost += ticks / TICKS_PER_BLOCK + DIG_PENALTY
    step.digs ??= []
    step.digs.push([x, y, z])
    return true
  }
}

module.exports = { Search, floorAt }
