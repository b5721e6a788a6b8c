// Plans a way that takes work, or finds what is in the way: it searches again with the limits lifted, and reports the
// first thing that this path needed.
const { Buildings } = require('../senses/buildings')
const { inBoxes } = require('../senses/terrain')
const { STRAIGHT, footing } = require('./ground')
const { HEALTH_KEPT, healthToRisk } = require('./obstacles/falling')
const digDown = require('./moves/dig-down')
const fall = require('./moves/fall')
const pillar = require('./moves/pillar')
const { under } = require('./obstacles/scaffold')
const { ENCLOSURE, Search } = require('./search')
const { withinBudget } = require('./search-budget')
const { LiftedSearch, WorkSearch, harmOf } = require('./work-search')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('./search').Step} Step */
/** @typedef {import('./search').Route} Route */
/** @typedef {import('../senses/scan').Cell} Cell */
/** @typedef {{blocks: number, scaffold: Cell[], timed: Record<string, number>, diggable: Record<string, number>, wild: string[], unhurt?: boolean}} Work */
/** @typedef {{kind: string, at: Cell, block?: string, size?: number, blocks?: number, harm?: number}} Obstacle */
/** @template T @typedef {import('../body').Job<T>} Job */

/** Work is dear, so a search for the cheapest way soon runs out of nodes. A greedy one then makes straight for the goal. */
const THOROUGH = { greed: 3, nodes: 2500 }
const GREEDY = { greed: 30, nodes: 4000 }
const PLENTY = 64
/** Part of a way is worth its work if it gets this much nearer, and ends in so many steps of plain walking. */
const HEADWAY = 12
const OPEN_GROUND = 8
const NOWHERE = { distance: () => 0, standingPoint: () => null, met: () => false }

/** @param {Step} step @returns {Cell} */
const cellOf = ({ x, y, z }) => [x, y, z]
/** @param {Step} step */
const isWork = ({ digs, move }) => Boolean(digs || move.places || move.perform)

/** How many cells lie open from one, up to the size of an enclosure. @param {import('../senses/terrain').Terrain} terrain @param {Cell} cell @param {ConstructorParameters<typeof Search>[3]} manner */
function roomAt(terrain, cell, manner) {
  const flood = new Search(terrain, cell, NOWHERE, { ...manner, nodes: 4 * ENCLOSURE })
  while (!flood.over && flood.best.size < ENCLOSURE) flood.advance(100)
  return Math.min(ENCLOSURE, flood.best.size)
}

/** Whether a path ends in an enclosure that is smaller than the one it starts in. @param {import('../senses/terrain').Terrain} terrain @param {Step[]} path @param {ConstructorParameters<typeof Search>[3]} manner */
function shutsIn(terrain, path, manner) {
  const room = roomAt(terrain, cellOf(path[path.length - 1]), manner)
  return room < ENCLOSURE && room < roomAt(terrain, cellOf(path[0]), manner)
}

class WorkPlan {
  /**
   * @param {Body} body @param {import('./goals').Goal} goal @param {ConstructorParameters<typeof Search>[3]} manner
   * @param {Work} work @param {boolean} trapped @param {Set<number>} refused
   */
  constructor(body, goal, manner, work, trapped, refused) {
    const buildings = new Buildings(body, work.wild)
    /** @type {Map<number, boolean>} */
    const judged = new Map()
    /** Not only a guest keeps from tunnelling into a building. @param {Cell} cell */
    const mayDig = (cell) => {
      const key = Search.key({ x: cell[0], y: cell[1], z: cell[2] })
      if (!judged.has(key)) judged.set(key, buildings.mayDig(cell, trapped))
      return judged.get(key) === true
    }
    this.body = body
    this.goal = goal
    this.buildings = buildings
    this.manner = { ...manner, mayDig }
    /** @type {import('./work-search').Allowance} */
    this.allowance = {
      ...work,
      refused,
      health: work.unhurt ? 0 : healthToRisk(body),
      food: body.bot.food,
      mayBuild: manner.mayDig ? mayDig : () => true,
      isTree: (cell) => body.terrain.at(...cell).name.endsWith('_log') && !buildings.placed(cell),
    }
  }

  /** @returns {Job<{route?: Route, obstacle?: Obstacle}>} */
  *make() {
    // A greedy search would leap from any cliff, so it is first tried without.
    const found =
      (yield* this.#search(WorkSearch, THOROUGH, {})) ??
      (yield* this.#search(WorkSearch, GREEDY, { health: 0 })) ??
      (this.allowance.health > HEALTH_KEPT ? yield* this.#search(WorkSearch, GREEDY, {}) : null) ??
      (yield* this.#either(WorkSearch, { credit: PLENTY })) ??
      (yield* this.#either(LiftedSearch, { credit: PLENTY }))
    if (!found) return { obstacle: this.edge }
    const obstacle = this.#firstNeed(found.route.path, found.search) ?? this.#trap(found.route.path)
    return obstacle ? { obstacle } : { route: found.route }
  }

  /** @param {typeof WorkSearch} Kind @param {object} lifted */
  *#either(Kind, lifted) {
    return (yield* this.#search(Kind, THOROUGH, lifted)) ?? (yield* this.#search(Kind, GREEDY, lifted))
  }

  /** @param {typeof WorkSearch} Kind @param {{greed: number, nodes: number}} pass @param {object} changed */
  *#search(Kind, pass, changed) {
    const { body, goal } = this
    const allowance = { ...this.allowance, ...changed }
    const search = new Kind(body.terrain, footing(body), goal, { ...this.manner, ...pass }, allowance)
    yield* withinBudget(search, false)
    const route = search.route()
    if (route.complete) return { route, search }
    const { path } = route
    this.#noteEdge(path[path.length - 1])
    if (pass !== GREEDY) return null
    /** @param {Step} step */
    const busy = (step) => isWork(step) || (search instanceof LiftedSearch && search.barred.has(step))
    while (path.length > OPEN_GROUND && path.slice(-OPEN_GROUND).some(busy)) path.pop()
    const [first, last] = [path[0], path[path.length - 1]]
    // A goal that is near and was not reached will not be from nearer either.
    const useful = Math.min(goal.distance(first) - goal.distance(last), goal.distance(last)) >= HEADWAY
    return path.length > OPEN_GROUND && useful ? { route, search } : null
  }

  /** @param {Step} nearest */
  #noteEdge({ x, y, z }) {
    const ends = STRAIGHT.some(({ dx, dz }) => !this.body.terrain.at(x + dx, y, z + dz).block)
    /** @type {Obstacle | undefined} */
    this.edge = ends ? { kind: 'edge', at: [x, y, z] } : undefined
  }

  /** The first thing that a path needs beyond the allowance. @param {Step[]} path @param {WorkSearch} search @returns {Obstacle | undefined} */
  #firstNeed(path, search) {
    const { terrain } = this.body
    let health = this.allowance.health
    for (const step of path) {
      const cell = search instanceof LiftedSearch && search.barred.get(step)
      if (cell) return this.#barrier(cell)
      const at = under(step)
      if (step.move.places && !search.takesScaffold(at)) return { kind: 'no_scaffold', at }
      const harm = harmOf(terrain, step)
      health -= harm
      if (harm > 0 && health < HEALTH_KEPT && step.from) {
        return { kind: 'drop', at: cellOf(step.from), size: step.from.y - step.y, harm }
      }
    }
    const placings = path.filter((step) => step.move.places)
    if (placings.length <= this.allowance.blocks) return undefined
    const [first] = placings
    const run = path.slice(path.indexOf(first)).findIndex((step) => step.move !== first.move)
    const kind = first.move === pillar ? 'height' : terrain.at(...under(first)).name === 'lava' ? 'lava' : 'gap'
    // The last block of a rise is jumped.
    const size = run < 0 ? placings.length : run + Number(kind === 'height')
    return { kind, at: under(first), size, blocks: placings.length }
  }

  /** Why a cell may not be passed. @param {Cell} at @returns {Obstacle} */
  #barrier(at) {
    const { terrain } = this.body
    const [x, y, z] = at
    const block = terrain.at(x, y, z).name
    if (inBoxes(this.manner.spared ?? [], x, y, z)) return { kind: 'spared', at, block }
    if (this.buildings.made(at)) return { kind: 'built', at, block }
    if (!(block in this.manner.diggable)) return { kind: 'block', at, block }
    if (!this.manner.mayDig(at)) return { kind: 'grounds', at, block }
    const sides = STRAIGHT.map(({ dx, dz }) => terrain.at(x + dx, y, z + dz))
    const held = sides.find((side) => side.water || side.harmful) ?? terrain.at(x, y + 1, z)
    return held.block ? { kind: 'holds', at, block: held.name } : { kind: 'edge', at }
  }

  /** A way down after which the bot would be shut in, and worse off than it is. @param {Step[]} path @returns {Obstacle | undefined} */
  #trap(path) {
    const { terrain } = this.body
    const lastWork = path.findLastIndex(isWork)
    /** A fall, or a drop after the work that is too deep to jump back up. @param {Step} step @param {number} index */
    const plunges = ({ move, y }, index) =>
      move === fall || (index > Math.max(0, lastWork) && path[index - 1].y - y > 1)
    const down = path.find((step, index) => step.move === digDown || plunges(step, index))
    if (!down?.from) return undefined
    const size = down.from.y - path[path.length - 1].y
    const blocks = size + path.filter((step) => step.move.places).length
    const byStair = !path.some(
      (step, index) =>
        plunges(step, index) || (step.move === digDown && step.from?.x === step.x && step.from.z === step.z),
    )
    if (byStair || this.allowance.blocks >= blocks) return undefined
    // Whoever is shut in may dig a building's grounds.
    const manner = { ...this.manner, mayDig: (/** @type {Cell} */ cell) => this.buildings.mayDig(cell, true) }
    if (!shutsIn(terrain, path, manner)) return undefined
    return { kind: 'trap', at: cellOf(down.from), size, blocks }
  }
}

module.exports = { WorkPlan, roomAt, shutsIn }
