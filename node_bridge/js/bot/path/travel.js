// Walks to a goal: plans, follows, plans again when the ground or the target changes, and says why it stopped.
// It digs nothing itself. Where the way is blocked it names the cells, and Python digs them and calls again.
const { Buildings } = require('../senses/buildings')
const { closeBehind, gap, gapOf, swing } = require('../motors/doors')
const { between, goals } = require('./goals')
const { remember } = require('../senses/recent')
const { Search, floorAt } = require('./search')
const { withinBudget } = require('./search-budget')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('./search').Step} Step */
/** @typedef {import('../senses/terrain').Point} Point */
/** @typedef {import('./goals').Goal} Goal */
/** @typedef {{diggable: Record<string, number>, wild?: string[] | null, trapped?: boolean, spared?: number[][][]}} Manner */
/** @template T @typedef {import('../body').Job<T>} Job */

const STALL_TICKS = 30
const MARK_TICKS = 60
/** Several days' walking, and many times the way out of the deepest mine. */
const MOST_TRODDEN = 8000
const MAX_STALLS = 3
/** What one tick's search covers: whoever is running away cannot stand and think. */
const HASTY_NODES = 1900
/** A search that ran out of nodes is still followed if it gets this much nearer. */
const WORTHWHILE = 12
/** On the ground a body slides on for this many times its speed once it lets go. */
const SLIDE = 2.2
/** And this many if it drops a block on the way. */
const GLIDE = 7
const NO_SPRINT_FOOD = 6

/** @param {import('../senses/terrain').Kind} kind */
const passable = (kind) => kind.open || kind.door !== null

/** The cell whose floor bears the bot, which at an edge is not the one under its middle. @param {Body} body */
function footing({ bot, terrain }) {
  const { x, y, z } = bot.entity.position
  const level = Math.ceil(y - 0.21)
  /** @type {(dx: number, dz: number) => import('../senses/scan').Cell} */
  const corner = (dx, dz) => [Math.floor(x + dx), level, Math.floor(z + dz)]
  for (const dx of [0, -0.3, 0.3]) {
    for (const dz of [0, -0.3, 0.3]) {
      const cell = corner(dx, dz)
      if (passable(terrain.at(...cell)) && !Number.isNaN(floorAt(terrain, ...cell))) return cell
    }
  }
  return corner(0, 0)
}

/** @param {Body} body */
function afloat({ bot }) {
  const { isInWater, isInLava } = /** @type {any} */ (bot.entity)
  return Boolean(isInWater || isInLava)
}
/** @param {Body} body */
const grounded = (body) => body.bot.entity.onGround || afloat(body)

/** Whether a slip here would end in a fall or a fire. @param {Body} body @param {Step} step */
function perilous({ terrain }, { x, y, z }) {
  return [-1, 0, 1].some((dx) =>
    [-1, 0, 1].some((dz) => {
      for (let level = y; level >= y - 4; level--) {
        const kind = terrain.at(x + dx, level, z + dz)
        if (!kind.open || kind.water) return kind.harmful
      }
      return true
    }),
  )
}

/** Pushes so that the bot would slide to rest on a point. @param {Body} body @param {Point} to @param {number} slide @returns {number} the miss */
function steer(body, to, slide) {
  const { bot } = body
  const { position, velocity } = bot.entity
  const dx = to.x - position.x - velocity.x * slide
  const dz = to.z - position.z - velocity.z * slide
  const miss = Math.hypot(dx, dz)
  const pushing = miss > 0.12
  if (pushing) bot.look(Math.atan2(-dx, -dz), 0, true)
  bot.setControlState('forward', pushing)
  const climb = to.y - position.y > 0.6 && Math.hypot(to.x - position.x, to.z - position.z) < 1.3
  bot.setControlState('jump', climb || afloat(body))
  return miss
}

/**
 * Follows a path until `stop` says so or the bot rests on its end.
 * @param {Body} body @param {Step[]} path @param {Point} end @param {boolean} sprint @param {() => boolean} stop
 * @returns {Job<'ended' | 'stopped' | 'stalled'>}
 */
function* follow(body, path, end, sprint, stop) {
  const { bot, terrain } = body
  let index = Math.min(1, path.length - 1)
  let wary = perilous(body, path[index])
  const escaping = terrain.at(path[0].x, path[0].y, path[0].z).harmful
  for (let waited = 0; waited < STALL_TICKS * (afloat(body) ? 2 : 1); waited++) {
    if (stop()) return 'stopped'
    const step = path[index]
    remember(body.trodden, Search.key(step), MOST_TRODDEN)
    const { x, y, z } = step
    const last = index === path.length - 1
    const kind = terrain.at(x, y, z)
    if (index > 0 && !escaping && (Number.isNaN(floorAt(terrain, x, y, z)) || !passable(kind))) return 'stopped'
    if (kind.door) {
      if (!(yield* swing(body, [x, y, z], false))) return 'stalled'
      if (gap(bot.entity.position, [x, y, z]) < 0.6) body.doorway = [x, y, z]
    } else if (body.doorway) {
      yield* closeBehind(body)
    }
    const to = last ? end : { x: x + 0.5, y: step.floor, z: z + 0.5, ...(kind.door && gapOf(body, [x, y, z])) }
    const { position, velocity } = bot.entity
    const level = Math.abs(position.y - step.floor) < (afloat(body) ? 1.1 : 0.6)
    const near = wary || (!last && terrain.at(path[index + 1].x, path[index + 1].y, path[index + 1].z).door) ? 0.3 : 0.5
    if (!last && level && Math.hypot(to.x - position.x, to.z - position.z) < near) {
      wary = perilous(body, path[++index])
      waited = 0
      continue
    }
    const flat = index + 2 < path.length && path[index + 1].y === y && path[index - 1].y === y
    bot.setControlState('sprint', sprint && flat && !wary && bot.food > NO_SPRINT_FOOD && !afloat(body))
    const miss = steer(body, to, wary && position.y - step.floor > 0.5 ? GLIDE : SLIDE)
    if (last && level && grounded(body) && miss <= 0.12 && Math.hypot(velocity.x, velocity.z) < 0.03) return 'ended'
    yield
  }
  return 'stalled'
}

/** @param {Body} body @param {Goal} goal @param {Manner} manner @param {Set<number>} [letDown] */
function searchFor(body, goal, { diggable, wild, trapped = false, spared }, letDown) {
  const { bot, terrain, trodden } = body
  const buildings = wild ? new Buildings(body, wild) : null
  const mayDig = buildings && ((/** @type {import('../senses/scan').Cell} */ cell) => buildings.mayDig(cell, trapped))
  const shunned = [...body.monsters]
    .map(({ position }) => position)
    .filter((position) => position !== goal.quarry?.() && between(position, bot.entity.position) < 24)
  const nodes = goal.hasty ? HASTY_NODES : undefined
  return new Search(terrain, footing(body), goal, { diggable, nodes, letDown, mayDig, spared, shunned, trodden })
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
    if (between(mark.position, bot.entity.position) > 1.5)
      mark = { position: bot.entity.position.clone(), tick: body.tick }
    return body.tick - mark.tick > MARK_TICKS
  }
  const gone = () => goal.quarry?.() === null
  const there = () => grounded(body) && goal.met(bot.entity.position)
  const arrived = () => ({ ended: 'arrived', reached: goal.reached?.(bot.entity.position) ?? null })
  try {
    for (let stalls = 0; stalls < MAX_STALLS; ) {
      yield* body.until(() => grounded(body), STALL_TICKS)
      if (gone()) return { ended: 'gone' }
      if (there()) {
        yield* closeBehind(body)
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
        // A hop frees a body from a corner that the server sees differently.
        bot.setControlState('jump', true)
        yield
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

module.exports = { footing, route, travel }
