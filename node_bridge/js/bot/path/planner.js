// Finds one trip's routes: by walking if it can, and else by work. A route that takes work is kept while Python digs
// or sets a block, because a greedy search might choose another way each time.
const { Buildings } = require('../senses/buildings')
const { between } = require('./goals')
const { footing } = require('./ground')
const { doorThatShuts } = require('./obstacles/iron-door')
const { under } = require('./obstacles/scaffold')
const { airToPlanWith } = require('./obstacles/water')
const { Search } = require('./search')
const { withinBudget } = require('./search-budget')
const { WorkPlan, shutsIn } = require('./work-plan')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('./search').Step} Step */
/** @typedef {import('./search').Route & {kept?: boolean}} Route */
/** @typedef {import('../senses/scan').Cell} Cell */
/**
 * @typedef {object} Manner
 * @property {Record<string, number>} diggable
 * @property {string[] | null} [wild]
 * @property {boolean} [trapped]
 * @property {number[][][]} [spared]
 * @property {Cell[]} [off_limits]
 * @property {import('./work-plan').Work | null} [work]
 * @property {boolean} [resume] the last trip was this one, and stopped for Python
 */

/** What one tick's search covers: whoever is running away cannot stand and think. */
const HASTY_NODES = 1900
/** A search that ran out of nodes is still followed if it gets this much nearer. */
const WORTHWHILE = 12

/** @type {WeakMap<Body, Route>} */
const unfinished = new WeakMap()

/** What Python has still to do before a step can be taken. @param {Body} body @param {Step} step */
function chores({ terrain }, step) {
  const digs = step.digs?.filter((cell) => !terrain.at(...cell).name.endsWith('air') && !terrain.at(...cell).water)
  if (digs?.length) return { digs }
  if (!step.move.places || !step.from || terrain.at(...under(step)).full) return null
  return { place: under(step), against: under(step.from) }
}

class Planner {
  /** Cells that met the goal on paper but not when stood in. @type {Set<number>} */
  letDown = new Set()
  /** Cells that a leap or a fall has turned out not to reach. @type {Set<number>} */
  refused = new Set()
  /** Work is known to lead all the way, so a walk that only gets nearer would lead back to where it began. */
  #byWork = false

  /** @param {Body} body @param {import('./goals').Goal} goal @param {Manner} manner */
  constructor(body, goal, manner) {
    this.body = body
    this.goal = goal
    this.manner = manner
    if (!manner.resume) unfinished.delete(body)
  }

  #limits() {
    const { body, goal, letDown } = this
    const { diggable, wild, trapped = false, spared } = this.manner
    const buildings = wild ? new Buildings(body, wild) : null
    const mayDig = buildings && ((/** @type {Cell} */ cell) => buildings.mayDig(cell, trapped))
    const shunned = [...body.monsters]
      .map(({ position }) => position)
      .filter((position) => position !== goal.quarry?.() && between(position, body.bot.entity.position) < 24)
    const nodes = goal.hasty ? HASTY_NODES : undefined
    return {
      air: airToPlanWith(body),
      diggable,
      nodes,
      letDown,
      mayDig,
      spared,
      offLimits: this.manner.off_limits,
      shunned,
      trodden: body.trodden,
    }
  }

  plainSearch() {
    return new Search(this.body.terrain, footing(this.body), this.goal, this.#limits())
  }

  /** The next route is the rest of this one, from a step on. @param {Route} route @param {number} index */
  keep(route, index) {
    unfinished.set(this.body, { ...route, path: route.path.slice(index), kept: true })
  }

  /** The route, unless an iron door on it would shut the bot in. Whoever runs for its life takes it anyway. @param {Route} route */
  #unlessOneWay(route) {
    const { terrain } = this.body
    const at = this.goal.hasty ? undefined : doorThatShuts(terrain, route.path)
    if (!at || !shutsIn(terrain, route.path, { diggable: {} })) return route
    return { enclosed: false, nearest: footing(this.body), obstacle: { kind: 'one_way', at } }
  }

  /** @returns {import('../body').Job<Route | {enclosed: boolean, nearest: Cell, obstacle?: object}>} */
  *plan() {
    const { body, goal } = this
    const rest = unfinished.get(body)
    unfinished.delete(body)
    const [x, y, z] = footing(body)
    const here = rest?.path.slice(0, 2).findLastIndex((step) => step.x === x && step.y === y && step.z === z) ?? -1
    this.#byWork ||= Boolean(rest?.kept && rest.complete)
    if (rest && here >= 0) return { ...rest, path: rest.path.slice(here) }

    const search = this.plainSearch()
    yield* withinBudget(search, Boolean(goal.hasty))
    const route = search.route()
    const { path, complete, enclosed } = route
    const last = path[path.length - 1]
    const headway = goal.distance(path[0]) - goal.distance(last)
    if (complete || (goal.hasty ? headway >= 3 : !enclosed && !this.#byWork && headway >= WORTHWHILE))
      return this.#unlessOneWay(route)

    const { work, trapped = false } = this.manner
    const limits = work && { ...this.#limits(), diggable: work.diggable }
    const found = work && limits ? yield* new WorkPlan(body, goal, limits, work, trapped, this.refused).make() : {}
    this.#byWork = Boolean(found.route?.complete)
    if (found.route) return this.#unlessOneWay({ ...found.route, kept: true })
    return { enclosed, nearest: [last.x, last.y, last.z], obstacle: found.obstacle }
  }
}

module.exports = { Planner, chores }
