// A* over the cells that a player can stand in, by the moves in moves/. It is bounded by nodes, not by time, which
// the stepped clock freezes.
const { FULL_AIR } = require('../senses/breath')
const { STEP_HEIGHT } = require('../senses/shapes')
const { COSTS } = require('./costs')
const { JUMP_HEIGHT, SAFE_DROP, STRAIGHT, floorAt, floorOf, hanging } = require('./ground')
const { pop, push } = require('./heap')
const { MOVES } = require('./moves')
const walk = require('./moves/walk')
const { digThrough, undoesDigging } = require('./obstacles/dig')
const { keepsHold } = require('./obstacles/ladder')
const { admits, fitsPast } = require('./obstacles/shapes')
const { airLasts, betterDive, swimThrough } = require('./obstacles/water')

/** @typedef {import('./moves').Move} Move */
/** @typedef {import('../senses/scan').Cell} Cell */
/** @typedef {import('../senses/kinds').Kind} Kind */
/** `crest` is how high the feet pass among partial blocks; NaN where there are none. @typedef {{x: number, y: number, z: number, floor: number, crest: number, cost: number, rank: number, air: number, move: Move, digs: Cell[] | null, from: Step | null}} Step */
/** @typedef {{path: Step[], complete: boolean, enclosed: boolean}} Route */

const MAX_NODES = 12000
/** With fewer cells than this to go to, it is the bot that is shut in, not its goal. */
const ENCLOSURE = 1500
/** Above 1 the search is quicker, and its paths a little longer than the best. */
const GREED = 1.3
const TOWARDS = MOVES.flatMap((move) => move.towards ?? [])
const AROUND = MOVES.flatMap((move) => move.around ?? [])

/** @param {number} x @param {number} y @param {number} z */
const keyOf = (x, y, z) => ((x & 1023) << 19) | ((z & 1023) << 9) | (y & 511)

class Search {
  /**
   * @param {import('../senses/terrain').Terrain} terrain
   * @param {Cell} start
   * @param {import('./goals').Goal} goal
   * @param {object} manner
   * @param {Record<string, number>} manner.diggable ticks to dig each kind of block that may be dug
   * @param {number} [manner.air] at the start
   * @param {number} [manner.greed] the weight of the distance still to go
   * @param {number} [manner.nodes] after which it gives up
   * @param {Set<number>} [manner.letDown] cells that met the goal on paper but not when stood in
   * @param {((cell: import('../senses/scan').Cell) => boolean) | null} [manner.mayDig] a guest's test of each cell
   * @param {number[][][]} [manner.spared] boxes in which nothing is dug
   * @param {Cell[]} [manner.offLimits] cells in which not to stand
   * @param {import('../senses/terrain').Point[]} [manner.shunned] monsters, to be given a wide berth
   * @param {Set<number>} [manner.trodden] a miner goes home by these, and takes no short cut through a cave
   */
  constructor(terrain, [x, y, z], goal, manner) {
    const { diggable, letDown = new Set(), mayDig = null, spared = [], shunned = [], trodden = new Set() } = manner
    const floor = floorAt(terrain, x, y, z)
    const cover = terrain.cover(x, y, z)
    /** @type {Step} */
    this.start = {
      x,
      y,
      z,
      floor: Number.isNaN(floor) ? y : floor,
      crest: Number.NaN,
      cost: 0,
      rank: 0,
      air: manner.air ?? FULL_AIR,
      move: walk,
      digs: null,
      from: null,
    }
    const feet = terrain.at(x, y, z)
    /** Filled anew for each step, so that a search makes no garbage. @type {import('./moves').Side[]} */
    this.sides = STRAIGHT.map(() => ({ x, z, below: feet, feet, head: feet }))
    /** Of the step that is being expanded. */
    this.onLadder = false
    this.mayClimb = false
    this.cramped = false
    this.rise = JUMP_HEIGHT
    this.nearest = this.start
    this.gap = Number.POSITIVE_INFINITY
    this.complete = false
    this.nodesLeft = manner.nodes ?? MAX_NODES
    this.greed = manner.greed ?? GREED
    this.spared = spared
    this.offLimits = manner.offLimits?.length ? new Set(manner.offLimits.map((cell) => keyOf(...cell))) : null
    this.shunned = shunned
    this.trodden = trodden
    /** Below this height, ground that the bot has not trodden is a cave. */
    this.underground = cover > 6 && trodden.has(Search.key(this.start)) ? y + cover - 6 : Number.NEGATIVE_INFINITY
    /** Whoever is in fire or lava already may go on through it to get out. */
    this.wading = feet.harmful
    this.inLava = feet.name === 'lava'
    this.onHotFloor = terrain.at(x, y - 1, z).harmful
    this.sunk = feet.sinks || terrain.at(x, y + 1, z).sinks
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
      const mayEnd = !hanging(this.terrain, step)
      this.complete = mayEnd && !this.letDown.has(key) && this.goal.standingPoint(step) !== null && airLasts(this, step)
      const distance = this.goal.distance(step)
      // Part of the way is no use if it ends in a cave under the goal.
      const better =
        distance < this.gap && (step.y >= this.start.y - 2 || this.terrain.cover(step.x, step.y, step.z) === 0)
      if (this.complete || (mayEnd && better && step.air === FULL_AIR)) {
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
    const { terrain, sides } = this
    const { y } = from
    const feet = terrain.at(from.x, y, from.z)
    const head = terrain.at(from.x, y + 1, from.z)
    const below = terrain.at(from.x, y - 1, from.z)
    this.onLadder = feet.ladder
    this.mayClimb = feet.ladder || head.ladder || below.scaffolding
    this.cramped = (feet.top > feet.thin && !feet.full) || (head.top > 0 && !head.full)
    const held = feet.web || head.web || (feet.sinks && !this.diggable.has(feet.name))
    this.rise = held || below.sticky ? STEP_HEIGHT : JUMP_HEIGHT
    for (let index = 0; index < sides.length; index++) {
      const side = sides[index]
      side.x = from.x + STRAIGHT[index].dx
      side.z = from.z + STRAIGHT[index].dz
      side.below = terrain.at(side.x, y - 1, side.z)
      side.feet = terrain.at(side.x, y, side.z)
      side.head = terrain.at(side.x, y + 1, side.z)
      if (undoesDigging(from, side)) continue
      for (const edges of TOWARDS) edges(this, from, side)
    }
    for (const edges of AROUND) edges(this, from, sides)
  }

  /**
   * Considers a move to a cell, with its column clear from there up to `ceiling`.
   * @param {Move} move @param {Step} from @param {number} x @param {number} y @param {number} z @param {Kind} cell
   * @param {Kind} below @param {number} ceiling @param {number} effort
   */
  consider(move, from, x, y, z, cell, below, ceiling, effort) {
    const { terrain } = this
    const floor = cell.harmful || below.harmful ? this.floorInHarm(cell, below, y) : floorOf(cell, below, y)
    if (!(floor - from.floor <= (move.rise ?? this.rise) && (from.floor - floor <= SAFE_DROP || move.perform))) return
    const key = keyOf(x, y, z)
    if (this.offLimits?.has(key)) return
    const rival = this.best.get(key)
    // Under water, the cheaper of two ways need not be the better.
    const known = rival?.air === FULL_AIR ? rival.cost : Number.POSITIVE_INFINITY
    if (known <= from.cost + effort) return
    const crest = this.cramped ? floor : Number.NaN
    /** @type {Step} */
    const step = { x, y, z, floor, crest, cost: from.cost + effort, rank: 0, air: FULL_AIR, move, digs: null, from }
    if ((cell.ladder || this.onLadder) && !keepsHold(terrain, from, step)) return
    if (y > from.y && !this.clear(step, from.x, from.y + 2, from.z)) return
    for (let level = ceiling; level >= y; level--) if (!this.clear(step, x, level, z)) return
    if (!Number.isNaN(step.crest) && !fitsPast(terrain, step)) return
    if (below.awkward) step.cost += COSTS.awkward
    if (cell.trigger) step.cost += COSTS.trigger
    if (below.harmful) step.cost += COSTS.besideHarm
    if (y !== from.y && below.name === 'farmland') step.cost += COSTS.trample
    if (cell.water && !swimThrough(this, from, step, cell)) return
    if (known <= step.cost) return
    for (const { dx, dz } of STRAIGHT) {
      const harm = terrain.at(x + dx, y - 1, z + dz).harmful || terrain.at(x + dx, y, z + dz).harmful
      if (harm) step.cost += COSTS.besideHarm
    }
    if (y < this.underground && !this.trodden.has(key)) step.cost += COSTS.cave
    for (const monster of this.shunned) {
      step.cost += COSTS.monster(Math.abs(monster.x - x - 0.5), Math.abs(monster.y - y), Math.abs(monster.z - z - 0.5))
    }
    if (known <= step.cost || (rival && rival.air < FULL_AIR && !betterDive(step, rival))) return
    step.rank = step.cost + this.greed * this.goal.distance(step)
    this.best.set(key, step)
    push(this.frontier, step)
  }

  /** Nobody leaves a bush or a fire by way of lava. @param {Kind} kind */
  wades(kind) {
    return this.wading && kind.harmful && (this.inLava || kind.name !== 'lava')
  }

  /** @param {Kind} cell @param {Kind} below @param {number} y */
  floorInHarm(cell, below, y) {
    if (this.wades(cell)) return y
    return this.onHotFloor && below.tread > 0 ? y - 1 + below.tread : floorOf(cell, below, y)
  }

  /** Whether a step can pass a cell, adding any digging to it. @param {Step} step @param {number} x @param {number} y @param {number} z */
  clear(step, x, y, z) {
    const kind = this.terrain.at(x, y, z)
    if (kind.top === 0 && (kind.open || this.wades(kind))) return true
    return kind.full ? digThrough(this, step, x, y, z) : admits(this, step, kind, x, y, z)
  }
}

module.exports = { ENCLOSURE, Search }
