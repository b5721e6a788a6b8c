// Walks to a goal: plans, follows, plans again when the ground or the target changes, and says why it stopped.
// It digs nothing itself. Where the way is blocked it names the cells, and Python digs them and calls again.
const { Buildings } = require('../senses/buildings')
const { STALL_TICKS, follow } = require('./follow')
const { between, goals } = require('./goals')
const { footing, grounded, webbed } = require('./ground')
const { airToPlanWith, mustBreathe } = require('./obstacles/water')
const { Search } = require('./search')
const { withinBudget } = require('./search-budget')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('./goals').Goal} Goal */
/** @typedef {{diggable: Record<string, number>, wild?: string[] | null, trapped?: boolean, spared?: number[][][]}} Manner */
/** @template T @typedef {import('../body').Job<T>} Job */

const MARK_TICKS = 60
const MAX_STALLS = 3
/** What one tick's search covers: whoever is running away cannot stand and think. */
const HASTY_NODES = 1900
/** A search that ran out of nodes is still followed if it gets this much nearer. */
const WORTHWHILE = 12

/** @param {Body} body @param {Goal} goal @param {Manner} manner @param {Set<number>} [letDown] */
function searchFor(body, goal, { diggable, wild, trapped = false, spared }, letDown) {
  const { bot, terrain, trodden } = body
  const buildings = wild ? new Buildings(body, wild) : null
  const mayDig = buildings && ((/** @type {import('../senses/scan').Cell} */ cell) => buildings.mayDig(cell, trapped))
  const shunned = [...body.monsters]
    .map(({ position }) => position)
    .filter((position) => position !== goal.quarry?.() && between(position, bot.entity.position) < 24)
  const nodes = goal.hasty ? HASTY_NODES : undefined
  const air = airToPlanWith(body)
  return new Search(terrain, footing(body), goal, { air, diggable, nodes, letDown, mayDig, spared, shunned, trodden })
}

/** The cells of the way that a trip would take; null if the search finds none. @param {Body} body @param {{goal: {kind: string}} & Manner} query */
function route(body, { goal: wish, ...manner }) {
  const search = searchFor(body, goals[wish.kind](body, wish), manner)
  search.advance()
  return search.complete ? search.route().path.map(({ x, y, z }) => [x, y, z]) : null
}

/**
 * @param {Body} body
 * @param {{goal: {kind: string, id?: number}, sprint: boolean, ticks: number} & Manner} trip
 * @returns {Job<object>}
 */
function* travel(body, { goal: wish, sprint, ticks, ...manner }) {
  const { bot } = body
  const goal = goals[wish.kind](body, wish)
  const deadline = body.tick + ticks
  body.quarry = wish.id ?? body.quarry
  /** @type {Set<number>} */
  const letDown = new Set()
  let mark = { position: bot.entity.position.clone(), tick: body.tick }
  /** A path that is forever planned anew never stalls by itself, so the body is watched as well. */
  const marking = () => {
    if (between(mark.position, bot.entity.position) > (webbed(body) ? 0.5 : 1.5))
      mark = { position: bot.entity.position.clone(), tick: body.tick }
    return body.tick - Math.max(mark.tick, body.paused) > MARK_TICKS
  }
  const gone = () => goal.quarry?.() === null
  const there = () => grounded(body) && goal.met(bot.entity.position)
  const arrived = () => ({ ended: 'arrived', reached: goal.reached?.(bot.entity.position) ?? null })
  try {
    for (let stalls = 0; stalls < MAX_STALLS; ) {
      yield* body.until(() => grounded(body), STALL_TICKS)
      if (mustBreathe(body, goal)) yield* body.treading.comeUp()
      if (gone()) return { ended: 'gone' }
      if (there()) {
        if (goal.stay !== undefined) body.treading.dive()
        yield* body.doors.putBack()
        return arrived()
      }
      if (body.tick >= deadline) return { ended: 'timed_out' }

      bot.clearControlStates()
      const search = searchFor(body, goal, manner, letDown)
      yield* withinBudget(search, Boolean(goal.hasty))
      const { path, complete, enclosed } = search.route()
      const last = path[path.length - 1]
      const headway = goal.distance(path[0]) - goal.distance(last)
      if (!complete && (goal.hasty ? headway < 3 : enclosed || headway < WORTHWHILE)) {
        return gone() ? { ended: 'gone' } : { ended: 'no_path', enclosed, nearest: [last.x, last.y, last.z] }
      }
      const blocked = path.findIndex((step) => step.digs)
      const walk = blocked < 0 ? path : path.slice(0, blocked)
      const { x, z, floor } = walk[walk.length - 1]
      const end = (blocked < 0 && goal.standingPoint(last)) || { x: x + 0.5, y: floor, z: z + 0.5 }

      const planned = { ...(goal.quarry?.() ?? end) }
      const strayed = () => {
        const now = goal.quarry?.()
        return Boolean(now && between(now, planned) > Math.max(0.7, between(now, bot.entity.position) / 4))
      }
      // A moving target is met in passing. At any other goal the bot comes to rest, so that it stays met.
      const stop = () =>
        gone() ||
        marking() ||
        body.tick >= deadline ||
        ((goal.hasty || goal.quarry !== undefined) && (there() || strayed()))
      const result = yield* follow(body, walk, end, sprint, stop)
      if (result === 'stalled' || marking()) {
        stalls++
        mark.tick = body.tick
        // A hop frees a body from a corner that the server sees differently. With any other key, it may be off a tower.
        bot.clearControlStates()
        bot.setControlState('jump', true)
        yield
        bot.clearControlStates()
      }
      if (result === 'ended' && blocked >= 0) return { ended: 'blocked', digs: path[blocked].digs }
      if (result === 'ended' && complete && !gone() && !there() && !goal.hasty) letDown.add(Search.key(last))
      if (!gone() && !there()) yield
    }
    return { ended: 'stalled' }
  } finally {
    bot.clearControlStates()
  }
}

module.exports = { route, travel }
