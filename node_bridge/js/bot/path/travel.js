// Walks to a goal: plans, follows, plans again when the ground or the target changes, and says why it stopped.
// It changes no block itself. Where the way needs that it names the cells, and Python digs or fills them and calls again.
const { lean } = require('../motors/scaffolding')
const { STALL_TICKS, follow } = require('./follow')
const { between, goals } = require('./goals')
const { footing, grounded, webbed } = require('./ground')
const { mustBreathe } = require('./obstacles/water')
const { Planner, chores } = require('./planner')
const { Search } = require('./search')
const { takeBack } = require('./take-back')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('./planner').Manner} Manner */
/** @template T @typedef {import('../body').Job<T>} Job */

const MARK_TICKS = 60
const MAX_STALLS = 3

/** The cells of the way that a trip would take; null if the search finds none. @param {Body} body @param {{goal: {kind: string}} & Manner} query */
function route(body, { goal: wish, ...manner }) {
  const search = new Planner(body, goals[wish.kind](body, wish), manner).plainSearch()
  search.advance()
  return search.complete ? search.route().path.map(({ x, y, z }) => [x, y, z]) : null
}

/**
 * @param {Body} body
 * @param {{goal: {kind: string, id?: number}, sprint: boolean, ticks: number, own?: import('../senses/scan').Cell[]} & Manner} trip
 *   own: the scaffold to take away in passing
 * @returns {Job<object>}
 */
function* travel(body, { goal: wish, sprint, ticks, own = [], ...manner }) {
  const { bot } = body
  const goal = goals[wish.kind](body, wish)
  const deadline = body.tick + ticks
  body.quarry = wish.id ?? body.quarry
  const planner = new Planner(body, goal, manner)
  let mark = { position: bot.entity.position.clone(), tick: body.tick }
  /** A path that is forever planned anew never stalls by itself, so the body is watched as well. */
  const marking = () => {
    if (between(mark.position, bot.entity.position) > (webbed(body) ? 0.5 : 1.5))
      mark = { position: bot.entity.position.clone(), tick: body.tick }
    return body.tick - Math.max(mark.tick, body.paused) > MARK_TICKS
  }
  const levitating = () => body.effects.level('levitation') > 0
  const gone = () => goal.quarry?.() === null
  const there = () => grounded(body) && goal.met(bot.entity.position)
  const arrived = () => ({ ended: 'arrived', reached: goal.reached?.(bot.entity.position) ?? null })
  try {
    for (let stalls = 0; stalls < MAX_STALLS; ) {
      yield* body.until(() => grounded(body), STALL_TICKS)
      if (!grounded(body) && (levitating() || body.effects.level('slow_falling'))) {
        yield* body.until(() => !levitating(), deadline - body.tick)
        yield* body.until(() => grounded(body), deadline - body.tick)
        mark.tick = body.tick
      }
      if (mustBreathe(body, goal)) yield* body.treading.comeUp()
      if (gone()) return { ended: 'gone' }
      // The goal may have been in sight only through the door that is to be shut.
      if (there()) yield* body.doors.putBack()
      if (there()) {
        if (goal.stay !== undefined) body.treading.dive()
        return arrived()
      }
      if (body.tick >= deadline) return { ended: 'timed_out' }

      bot.clearControlStates()
      const began = body.tick
      const plan = yield* planner.plan()
      if (!('path' in plan)) return gone() ? { ended: 'gone' } : { ended: 'no_path', ...plan }
      // Standing to think is no stall.
      mark.tick += body.tick - began
      const { path, complete } = plan
      const last = path[path.length - 1]
      const blocked = path.findIndex((step, index) => index > 0 && (step.move.perform || chores(body, step)))
      const clear = blocked < 0 ? path.length : blocked
      const pause = takeBack(body, path, clear, own)
      const walk = path.slice(0, pause ? pause.index + 1 : clear)
      const { x, z, floor } = walk[walk.length - 1]
      const end = (walk.length === path.length && goal.standingPoint(last)) || { x: x + 0.5, y: floor, z: z + 0.5 }

      const planned = { ...(goal.quarry?.() ?? end) }
      const strayed = () => {
        const now = goal.quarry?.()
        // Whoever stops on a ladder to think slides down it.
        if (!now || (!grounded(body) && body.terrain.at(...footing(body)).ladder)) return false
        return between(now, planned) > Math.max(0.7, between(now, bot.entity.position) / 4)
      }
      // A moving target is met in passing. At any other goal the bot comes to rest, so that it stays met.
      const stop = () =>
        gone() ||
        marking() ||
        (levitating() && !grounded(body)) ||
        body.tick >= deadline ||
        ((goal.hasty || goal.quarry !== undefined) && (there() || strayed()))
      const result = yield* follow(body, walk, end, sprint || Boolean(goal.lagging?.()), stop)
      if (result === 'stalled' || marking()) {
        stalls++
        mark.tick = body.tick
        // A hop frees a body from a corner that the server sees differently. With any other key, it may be off a tower.
        bot.clearControlStates()
        bot.setControlState('jump', true)
        yield
        bot.clearControlStates()
      }
      if (result === 'ended' && (pause || blocked >= 0)) {
        if (pause?.side) {
          bot.clearControlStates()
          yield* lean(body, path[pause.index], pause.side)
          yield* body.until(() => Math.hypot(bot.entity.velocity.x, bot.entity.velocity.z) < 0.01, STALL_TICKS)
        }
        const step = path[blocked]
        const chore = pause ? { digs: pause.digs, behind: true } : chores(body, step)
        if (chore) {
          if (pause || plan.kept) planner.keep(plan, walk.length - 1)
          return { ended: 'blocked', ...chore }
        }
        bot.clearControlStates()
        body.guard.suspended = true
        if (yield* step.move.perform?.(body, step, path[blocked - 1]) ?? []) planner.keep(plan, blocked)
        else if (step.move.perform) planner.refused.add(Search.key(step))
        body.guard.suspended = false
        continue
      }
      if (result === 'ended' && complete && !gone() && !there() && !goal.hasty) planner.letDown.add(Search.key(last))
      if (!gone() && !there()) yield
    }
    return { ended: 'stalled' }
  } finally {
    body.guard.suspended = false
    bot.clearControlStates()
  }
}

module.exports = { route, travel }
