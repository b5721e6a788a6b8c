// Makes a path's moves one after another.
const { remember } = require('../senses/recent')
const { afloat, enterable, floorAt, webbed } = require('./ground')
const { workDoors } = require('./obstacles/door')
const { wayPast } = require('./obstacles/shapes')
const { takeBreath } = require('./obstacles/water')
const { Search } = require('./search')
const { resting } = require('./steering')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('./search').Step} Step */

const STALL_TICKS = 30
const GRAZE_TICKS = 12
/** Half the thickness of a door, a trapdoor or a ladder. */
const ASIDE = 3 / 32
/** The play that a body has in a gap one block wide. */
const IN_LANE = 0.2
/** Several days' walking, and many times the way out of the deepest mine. */
const MOST_TRODDEN = 8000

/** Whether a slip here would end in a fall or a fire. @param {Body} body @param {Step} step */
function perilous({ terrain }, { x, y, z }) {
  return [-1, 0, 1].some((dx) =>
    [-1, 0, 1].some((dz) => {
      for (let level = y; level >= y - 4; level--) {
        const kind = terrain.at(x + dx, level, z + dz)
        if (!kind.open || kind.water) return kind.harmful || kind.sinks
      }
      return true
    }),
  )
}

/** The point to make for in a cell: its middle, or beside a door or ladder, that of the room left. @param {Body} body @param {Step} step */
function wayThrough({ terrain }, { x, y, z, floor, from }) {
  let [dx, dz] = [0, 0]
  for (let level = y; level <= Math.max(y + 1, from?.y ?? y); level++) {
    const { edge } = terrain.at(x, level, z)
    if (edge) [dx, dz] = [Math.sign(dx + edge.dx), Math.sign(dz + edge.dz)]
  }
  return { x: x + 0.5 - ASIDE * dx, y: floor, z: z + 0.5 - ASIDE * dz }
}

/**
 * The point to make for on a step that keeps off the middle: first aside, then along. Null for any other step.
 * @param {Body} body @param {Step} step @param {import('./obstacles/shapes').Way} way @param {boolean} last
 */
function wayAlongSeam({ bot }, step, { lane: { dx, dz }, wedged }, last) {
  if (!(dx || dz) || !step.from) return null
  const { x, z } = bot.entity.position
  const [offX, offZ] = [Math.abs(step.x + 0.5 + dx - x), Math.abs(step.z + 0.5 + dz - z)]
  const [aside, ahead] = dx ? [offX, offZ] : [offZ, offX]
  if (last && !wedged && ahead < IN_LANE) return null
  const cell = aside > IN_LANE && ahead > 0.7 ? step.from : step
  return { x: cell.x + 0.5 + dx, y: cell.floor, z: cell.z + 0.5 + dz }
}

/**
 * Follows a path until `stop` says so or the bot rests on its end.
 * @param {Body} body @param {Step[]} path @param {import('../senses/terrain').Point} end @param {boolean} sprint
 * @param {() => boolean} stop @returns {import('../body').Job<'ended' | 'stopped' | 'stalled'>}
 */
function* follow(body, path, end, sprint, stop) {
  const { terrain } = body
  let index = Math.min(1, path.length - 1)
  let wary = perilous(body, path[index])
  const escaping = [-1, 0, 1].some((up) => {
    const { harmful, sinks } = terrain.at(path[0].x, path[0].y + up, path[0].z)
    return harmful || sinks
  })
  const patience = () => STALL_TICKS * (webbed(body) ? 4 : afloat(body) || path[index].move.rise ? 2 : 1)
  // Whoever climbs out on to a bank keeps the time that the water allowed.
  for (let waited = 0, allowed = patience(); waited < allowed; waited++) {
    allowed = Math.max(waited <= 1 ? 0 : allowed, patience())
    if (stop()) return 'stopped'
    if (body.guard.raised) {
      body.bot.clearControlStates()
      waited--
      yield
      continue
    }
    const step = path[index]
    const next = path.at(index + 1)
    const { x, y, z, move } = step
    remember(body.trodden, Search.key(step), MOST_TRODDEN)
    const way = Number.isNaN(step.crest) ? null : wayPast(terrain, step)
    const stands = (way !== null || enterable(terrain.at(x, y, z))) && !Number.isNaN(floorAt(terrain, x, y, z))
    if (index > 0 && !escaping && !stands) return 'stopped'
    if (waited <= 1) yield* takeBreath(body, step)
    if (!(yield* workDoors(body, step, way))) return 'stalled'
    const seam = way && wayAlongSeam(body, step, way, !next)
    const shifting = seam && Math.abs(seam.x - x - 0.5) + Math.abs(seam.z - z - 0.5) > 1
    // The end may be at the cell's edge, and the straight way there graze a corner.
    const { position } = body.bot.entity
    const grazing = waited > GRAZE_TICKS && (Math.floor(position.x) !== x || Math.floor(position.z) !== z)
    const leg = {
      step,
      wary,
      last: !next,
      to: seam ?? (next || grazing ? wayThrough(body, step) : end),
      within: wary || (next && !Number.isNaN(next.crest)) ? 0.3 : 0.5,
      runUp: sprint && index + 2 < path.length && path[index + 1].move.level,
    }
    if (next && !shifting && move.made(body, leg)) {
      wary = perilous(body, path[++index])
      waited = 0
      continue
    }
    move.make(body, leg)
    if (!next && !shifting && resting(body, leg)) return 'ended'
    yield
  }
  return 'stalled'
}

module.exports = { STALL_TICKS, follow }
