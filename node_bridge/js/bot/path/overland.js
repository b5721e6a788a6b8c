// Plans a journey over the heights that the bot has seen, and gives the end of its next leg, which a walk then finds its
// own way to. Unseen land is taken to be level. What has been seen is kept, so no dead end is tried twice.
const { BARRED, LAND, Relief, UNSEEN, WATER, heightOf, surfaceOf } = require('../senses/relief')
const { Terrain } = require('../senses/terrain')
const { COSTS } = require('./costs')
const { SAFE_DROP, STRAIGHT } = require('./ground')
const { pop, push } = require('./heap')
const { withinBudget } = require('./search-budget')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('../senses/scan').Cell} Cell */
/** @typedef {{x: number, z: number}} Spot */
/** @typedef {{cell: Cell, launch?: Cell, lands?: boolean}} Leg With a `launch`, it is by boat from there. */
/** @typedef {Spot & {column: number, cost: number, rank: number, cliff: boolean, from: Waypoint | null}} Waypoint */

/** In steps. Well within the chunks that any server sends. */
const LEG = 40
const MOST_COLUMNS = 120000
/** Land with more columns than this is not taken for an island among cliffs. */
const LARGEST_ISLAND = 8000
/** So many columns take as long as one node of a walk's search. */
const COLUMNS_PER_NODE = 3
const GREED = 1.25
const SHUNNED_RADIUS = 4
const CHUNK_TICKS = 60
/** In steps by boat. */
const PASSAGE = 96
const WAYS = [...STRAIGHT, ...[1, -1].flatMap((dx) => [1, -1].map((dz) => ({ dx, dz })))]

/** @param {number} x @param {number} z */
const keyOf = (x, z) => ((x & 0x7fff) << 15) | (z & 0x7fff)

/** @param {Spot & {column: number}} waypoint @returns {Cell} */
const cellOf = ({ x, z, column }) => [x, heightOf(column), z]

/** A* from one column to another, or to the edge of what has been seen. */
class Crossing {
  /** @type {Waypoint | null} */
  end = null

  /**
   * @param {Journey} journey @param {Spot} start @param {Spot} goal @param {number} columns after which it gives up
   * @param {number} cliffs the weight of their cost @param {1 | -1} sense -1 for a search from the way's end
   */
  constructor({ relief, shunned, boat }, { x, z }, goal, columns, cliffs, sense) {
    this.relief = relief
    this.shunned = shunned
    this.boat = boat
    this.goal = goal
    this.columnsLeft = columns
    this.cliffs = cliffs
    this.sense = sense
    /** @type {Waypoint[]} */
    this.frontier = [{ x, z, column: relief.at(x, z), cost: 0, rank: 0, cliff: false, from: null }]
    this.best = new Map([[keyOf(x, z), this.frontier[0]]])
  }

  get over() {
    return this.end !== null || this.frontier.length === 0 || this.columnsLeft <= 0
  }

  /** @param {number} most nodes of the shared budget */
  advance(most) {
    let columns = 0
    for (; columns < most * COLUMNS_PER_NODE && !this.over; columns++, this.columnsLeft--) {
      const at = pop(this.frontier)
      if (this.best.get(keyOf(at.x, at.z)) !== at) continue
      if (at.column === UNSEEN || (at.x === this.goal.x && at.z === this.goal.z)) this.end = at
      else for (const { dx, dz } of WAYS) this.#consider(at, dx, dz)
    }
    return Math.ceil(columns / COLUMNS_PER_NODE)
  }

  /** @param {Waypoint} from @param {number} dx @param {number} dz */
  #consider(from, dx, dz) {
    const { relief, goal } = this
    const [x, z] = [from.x + dx, from.z + dz]
    const key = keyOf(x, z)
    const known = this.best.get(key)
    // A column is not searched again for a slightly shorter way to it.
    if (known && known.cost <= from.cost + 2) return
    const column = relief.at(x, z)
    const surface = column === UNSEEN ? LAND : surfaceOf(column)
    if (surface === BARRED) return
    const rise = column === UNSEEN ? 0 : this.sense * (heightOf(column) - heightOf(from.column))
    const cliff = rise > 1 || rise < -SAFE_DROP
    let cost = cliff ? this.cliffs * COSTS.cliff(rise) : rise > 0 ? COSTS.stepUp : rise < 0 ? COSTS.drop(-rise) : 1
    if (dx && dz) {
      if (column !== from.column || relief.at(x, from.z) !== column || relief.at(from.x, z) !== column) return
      cost = COSTS.diagonal
    }
    if (surface === WATER && !this.boat) cost *= 1 + COSTS.swim
    else if (surface === WATER && surfaceOf(from.column) !== WATER) cost += COSTS.launch(this.boat)
    cost += from.cost + (this.shunned.get(key) ?? 0)
    if (cost >= (known ? known.cost - 1 : Number.POSITIVE_INFINITY)) return
    const rank = cost + GREED * Math.sqrt((goal.x - x) ** 2 + (goal.z - z) ** 2)
    const waypoint = { x, z, column, cost, rank, cliff, from }
    this.best.set(key, waypoint)
    push(this.frontier, waypoint)
  }

  get way() {
    const way = []
    for (let at = this.end; at; at = at.from) way.push(at)
    return way.reverse()
  }
}

class Journey {
  /** The added cost of columns where a leg has failed. @type {Map<number, number>} */
  shunned = new Map()
  /** @type {Waypoint[]} */
  leg = []
  cliffs = 1
  /** The narrowest water that is worth the boat; 0 without one. */
  boat = 0
  /** Of the legs so far. @type {Set<number>} */
  #ends = new Set()

  /** @param {Body} body @param {Spot} goal */
  constructor(body, goal) {
    this.body = body
    this.goal = goal
    this.relief = new Relief(body.terrain)
  }

  /** Heights do not say why a leg failed: at one of its cliffs, or else at its end. */
  shunLeg() {
    const cliffs = this.leg.filter(({ cliff }) => cliff)
    if (cliffs.length > 0) this.cliffs *= 3
    for (const { x, z } of [...cliffs, ...this.leg.slice(-1)]) {
      for (let dx = -SHUNNED_RADIUS; dx <= SHUNNED_RADIUS; dx++) {
        for (let dz = -SHUNNED_RADIUS; dz <= SHUNNED_RADIUS; dz++) {
          const key = keyOf(x + dx, z + dz)
          this.shunned.set(key, (this.shunned.get(key) ?? 0) + COSTS.failedLeg)
        }
      }
    }
  }

  /** On land, and in no tree. @param {Waypoint} waypoint */
  #roomToStand({ x, z, column }) {
    const { terrain } = this.body
    return surfaceOf(column) === LAND && [0, 1].every((rise) => terrain.at(x, heightOf(column) + rise, z).open)
  }

  /** @returns {import('../body').Job<Spot>} Where the bot is, once the land around has come or is known not to. */
  *#lookAround() {
    const { bot, terrain } = this.body
    yield* this.body.until(() => terrain.loadedAround(bot.entity.position), CHUNK_TICKS)
    const { x, z } = bot.entity.position.floored()
    for (const { dx, dz } of WAYS) {
      if (!terrain.columns.has(Terrain.key(x + 16 * dx, z + 16 * dz))) this.relief.bar(x + 16 * dx, z + 16 * dz)
    }
    this.relief.lookAround({ x, z })
    return { x, z }
  }

  /** The leg by boat, if the way comes to wide water within a leg on foot. @param {Waypoint[]} way @param {boolean} endless @returns {Leg | null} */
  #passage(way, endless) {
    /** @param {Waypoint} waypoint */
    const wet = ({ column }) => surfaceOf(column) === WATER
    for (let start = 0; start <= LEG && start < way.length; start++) {
      if (!wet(way[start])) continue
      let end = start
      while (end < way.length && way[end].column === way[start].column) end++
      const lands = end < way.length && end - start <= PASSAGE
      const aboard = start === 0 && this.body.seat.vehicle !== null
      if (end - start >= this.boat || (aboard && lands) || (endless && end === way.length)) {
        this.leg = way.slice(0, Math.min(end, start + PASSAGE) + 1)
        // From a high bank the water is out of reach.
        const low = start > 0 && heightOf(way[start - 1].column) - heightOf(way[start].column) <= 1
        return { cell: cellOf(this.leg[this.leg.length - 1]), launch: cellOf(way[low ? start - 1 : start]), lands }
      }
      start = end - 1
    }
    return null
  }

  /** @returns {import('../body').Job<Leg | null>} Null if a walk should do the rest. */
  *nextLeg() {
    const { goal, relief } = this
    const here = yield* this.#lookAround()
    const there = relief.at(goal.x, goal.z)
    // No detour leads onto a roof or into a pit, so none is looked for.
    const back = new Crossing(this, goal, here, LARGEST_ISLAND, Number.POSITIVE_INFINITY, -1)
    yield* withinBudget(back, false)
    const island = there !== UNSEEN && (surfaceOf(there) === BARRED || (!back.end && back.frontier.length === 0))
    this.leg = []
    if (island && (Math.hypot(goal.x - here.x, goal.z - here.z) < LEG || surfaceOf(there) === BARRED)) return null

    const crossing = new Crossing(this, here, goal, MOST_COLUMNS, island ? 0.1 : this.cliffs, 1)
    yield* withinBudget(crossing, false)
    const way = crossing.way.filter(({ column }) => column !== UNSEEN)
    const passage = this.boat > 0 && way.length > 1 && this.#passage(way, crossing.end?.column === UNSEEN)
    if (passage) return passage
    if (way.length < 2 || (crossing.end?.column !== UNSEEN && way.length <= LEG + 8)) return null
    const farthest = Math.min(LEG, way.length - 1)
    const stop = way.findLastIndex((waypoint, index) => index <= farthest && this.#roomToStand(waypoint))
    this.leg = way.slice(0, 1 + (stop > farthest / 2 ? stop : farthest))
    const { x, z, column } = this.leg[this.leg.length - 1]
    // To come to the same place again is to go round in a circle.
    if (this.#ends.has(keyOf(x, z))) this.shunLeg()
    this.#ends.add(keyOf(x, z))
    return { cell: cellOf({ x, z, column }) }
  }
}

/**
 * @param {Body} body
 * @param {{x: number, z: number, after: 'start' | 'arrival' | 'failure', boat: number}} query after: how the last leg went
 * @returns {import('../body').Job}
 */
function* next_leg(body, { x, z, after, boat }) {
  if (after === 'start' || !body.journey) body.journey = new Journey(body, { x, z })
  if (after === 'failure') body.journey.shunLeg()
  body.journey.boat = boat
  return { leg: yield* body.journey.nextLeg() }
}

module.exports = { Journey, next_leg }
