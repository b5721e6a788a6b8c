// How much air a body has, and the shortest swim to more.
const { metadata } = require('./snapshot')
const { SIDES } = require('./terrain')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('./terrain').Terrain} Terrain */
/** @typedef {import('./kinds').Kind} Kind */
/** @typedef {{x: number, y: number, z: number}} Place */

/** In ticks under water. */
const FULL_AIR = 300
/** Ticks to swim a block, with a little to spare. */
const STROKE = { up: 7, level: 11, down: 6 }
/** Nobody lives through a longer swim. */
const LONGEST_SWIM = 520
const MOST_CELLS = 8000

/** Mineflayer's own oxygen level follows whichever creature's air was sent last. @param {Body} body @returns {number} */
const airOf = ({ bot }) => metadata(bot, bot.entity, 'air_supply') ?? FULL_AIR

/** The cell under the one that the eyes are in. @param {Body} body @returns {Place} */
function swimmerCell({ bot }) {
  const { x, y, z } = bot.entity.position
  return { x: Math.floor(x), y: Math.floor(y + 0.62), z: Math.floor(z) }
}

/** @param {Body} body */
function submerged(body) {
  const { x, y, z } = swimmerCell(body)
  return body.terrain.at(x, y + 1, z).water
}

/** The bubbles over magma, which pull down harder than anybody swims. @param {Kind} kind */
const whirlpool = (kind) => kind.name === 'bubble_column' && kind.block.metadata === 0

/** @param {Place} from @param {Place} to @param {Kind} cell that of `to` */
function strokeTicks(from, to, cell) {
  const level = Math.hypot(to.x - from.x, to.z - from.z) * STROKE.level
  const ticks = level + (to.y > from.y ? STROKE.up : STROKE.down) * Math.abs(to.y - from.y)
  // A current may be against the swimmer. A waterfall (8 and above) slows less than a stream does.
  const flow = cell.name === 'water' ? cell.block.metadata : 0
  return ticks * (flow === 0 ? 1 : flow < 8 ? 3 : 1.6)
}

/**
 * The shortest swim to where the head is in air: how long it takes, and its cells after the first.
 * @param {Terrain} terrain @param {Place} start @returns {{ticks: number, cells: Place[]} | null}
 */
function wayToAir(terrain, start) {
  /** @typedef {Place & {ticks: number, from: Stroke | null}} Stroke */
  /** @type {Stroke[]} */
  const queue = [{ ...start, ticks: 0, from: null }]
  /** @param {Stroke} end */
  const way = (end) => {
    const cells = []
    for (let at = end; at.from; at = at.from) cells.unshift(at)
    return { ticks: end.ticks, cells }
  }
  /** @param {Stroke} from @param {number[]} way @returns {Stroke | null} */
  const stroke = (from, [dx, dy, dz]) => {
    const to = { x: from.x + dx, y: from.y + dy, z: from.z + dz, ticks: 0, from }
    const feet = terrain.at(to.x, to.y, to.z)
    if (!feet.open || !terrain.at(to.x, to.y + 1, to.z).open) return null
    // The air beside a waterfall has nothing under it.
    if (!feet.water && terrain.at(to.x, to.y - 1, to.z).open) return null
    if (whirlpool(feet) && (dy > 0 || !whirlpool(terrain.at(from.x, from.y, from.z)))) return null
    to.ticks = from.ticks + strokeTicks(from, to, feet)
    return to
  }
  /** @param {Place} at */
  const breathes = ({ x, y, z }) => !terrain.at(x, y + 1, z).water

  // In open water there is nothing to search for.
  for (let /** @type {Stroke | null} */ at = queue[0]; at && at.ticks < FULL_AIR / 2; at = stroke(at, SIDES[0])) {
    if (breathes(at)) return way(at)
  }
  /** @param {Place} at */
  const key = ({ x, y, z }) => ((x & 255) << 16) | ((z & 255) << 8) | (y & 255)
  const seen = new Set([key(start)])
  for (const from of queue) {
    if (breathes(from)) return way(from)
    if (seen.size > MOST_CELLS) continue
    for (const each of SIDES) {
      const to = stroke(from, each)
      if (to && to.ticks < LONGEST_SWIM && !seen.has(key(to))) {
        seen.add(key(to))
        queue.push(to)
      }
    }
  }
  return null
}

module.exports = { FULL_AIR, airOf, strokeTicks, submerged, swimmerCell, wayToAir, whirlpool }
