// Blocks that fill only part of a cell. Where a step meets one, the body's box is tried against their boxes: up from
// where it stands, across, and down. A door, gate or trapdoor is tried in its other state if it is in the way.
// If the middle of the cells is barred, as under an arch, the lines between them and their neighbours are tried.
const { ANKLE, FAR, HEIGHT, NEAR, STEP_HEIGHT } = require('../../senses/shapes')
const { COSTS } = require('../costs')
const { JUMP_HEIGHT } = require('../ground')
const { digThrough } = require('./dig')
const { openerFor } = require('./iron-door')

/** @typedef {import('../../senses/kinds').Kind} Kind */
/** @typedef {import('../../senses/scan').Cell} Cell */
/** @typedef {import('../../senses/shapes').Box} Box */
/** @typedef {import('../../senses/terrain').Terrain} Terrain */
/** @typedef {import('../search').Search} Search */
/** @typedef {import('../search').Step} Step */
/** A hinged block, or both halves of a door by the lower. @typedef {{cell: Cell, kind: Kind, now: Box[], swung: Box[]}} Leaf */
/** @typedef {{x: number, z: number, floor: number}} Spot */
/** How far off the middle of the cells a step passes. @typedef {{dx: number, dz: number}} Lane */
/** `wedged`: the body cannot leave the lane in the cell that it comes to. @typedef {{crest: number, swings: Leaf[], lane: Lane, wedged: boolean}} Way */

const MIDDLE = { dx: 0, dz: 0 }
const SEAMS = {
  x: [-0.5, 0.5].map((dz) => ({ dx: 0, dz })),
  z: [-0.5, 0.5].map((dx) => ({ dx, dz: 0 })),
}
/** Each one doubles the tries. */
const MOST_LEAVES = 4
/** A hop adds to the fall that follows it. */
const DROP_AFTER_HOP = 1.5

/** @param {Box[]} boxes @param {number} x @param {number} y @param {number} z */
const placed = (boxes, x, y, z) => boxes.map((b) => [b[0] + x, b[1] + y, b[2] + z, b[3] + x, b[4] + y, b[5] + z])

/** @param {Step} at @param {number} x @param {number} y @param {number} z @param {Kind} kind */
const bears = (at, x, y, z, kind) => at.x === x && at.z === z && at.floor === y + kind.top && !kind.edge

/** The boxes round a step: those that stay, and those that could swing. @param {Terrain} terrain @param {Step} from @param {Step} step @param {Lane} lane */
function boxesAround(terrain, from, step, { dx, dz }) {
  /** @type {Box[]} */
  const fixed = []
  /** @type {Leaf[]} */
  const leaves = []
  for (let x = Math.min(from.x, step.x) + Math.floor(dx); x <= Math.max(from.x, step.x) + Math.ceil(dx); x++) {
    for (let z = Math.min(from.z, step.z) + Math.floor(dz); z <= Math.max(from.z, step.z) + Math.ceil(dz); z++) {
      for (let y = Math.min(from.y, step.y) - 1; y <= Math.max(from.y, step.y) + 2; y++) {
        const kind = terrain.at(x, y, z)
        if ((dx || dz) && (kind.harmful || kind.web || kind.sinks)) fixed.push([x, y, z, x + 1, y + 2, z + 1])
        if (kind.boxes.length === 0) continue
        /** @param {Cell} cell */
        const here = (cell) => cell[0] === x && cell[1] === y && cell[2] === z
        if (step.digs?.some(here) || from.digs?.some(here)) continue
        const now = placed(kind.boxes, x, y, z)
        const { hinge } = kind
        if (!hinge || !(hinge.byHand || kind.door) || bears(from, x, y, z, kind) || bears(step, x, y, z, kind)) {
          fixed.push(...now)
          continue
        }
        const swung = placed(terrain.kind(hinge.swung).boxes, x, y, z)
        const lower = kind.block.getProperties().half === 'upper' ? y - 1 : y
        const half = leaves.find(({ cell }) => cell[0] === x && cell[1] === lower && cell[2] === z)
        if (half) Object.assign(half, { now: [...half.now, ...now], swung: [...half.swung, ...swung] })
        else leaves.push({ cell: [x, lower, z], kind, now, swung })
      }
    }
  }
  for (const { now } of leaves.splice(MOST_LEAVES)) fixed.push(...now)
  return { fixed, leaves }
}

/** The top of the highest box that a body meets between two columns and two heights; NaN if it meets none. @param {Box[]} boxes @param {Spot} a @param {Spot} b @param {number} low @param {number} high */
function highestMet(boxes, a, b, low, high) {
  const [left, right] = [Math.min(a.x, b.x) + NEAR, Math.max(a.x, b.x) + FAR]
  const [back, front] = [Math.min(a.z, b.z) + NEAR, Math.max(a.z, b.z) + FAR]
  let top = Number.NaN
  for (const box of boxes) {
    const met = box[0] < right && box[3] > left && box[2] < front && box[5] > back && box[1] < high && box[4] > low
    if (met && !(top > box[4])) top = box[4]
  }
  return top
}

/** The lowest height at which the feet get across; NaN if there is none. @param {Box[]} boxes @param {Spot} from @param {Spot} step @param {boolean} mayHop */
function crestOver(boxes, from, step, mayHop) {
  const level = Math.max(from.floor, step.floor)
  const highest = Math.max(level + ANKLE, mayHop ? from.floor + JUMP_HEIGHT : level)
  let crest = level
  for (let top = level; !Number.isNaN(top); top = highestMet(boxes, from, step, crest, crest + HEIGHT)) {
    crest = top
    if (crest > highest) return Number.NaN
  }
  // A trapdoor that has been shut under the feet is stood on.
  const clear = (/** @type {Spot} */ at) => Number.isNaN(highestMet(boxes, at, at, at.floor + ANKLE, crest + HEIGHT))
  return clear(from) && clear(step) ? crest : Number.NaN
}

/** @param {Step} step @param {Lane} lane */
const inLane = ({ x, z, floor }, { dx, dz }) => ({ x: x + dx, z: z + dz, floor })

/** Whether a body cannot shift between a lane and the middle of its cell. @param {Box[]} boxes @param {Step} at @param {Lane} lane */
const isWedged = (boxes, at, lane) =>
  !Number.isNaN(highestMet(boxes, at, inLane(at, lane), at.floor + ANKLE, at.floor + HEIGHT))

/** With as few things swung as will do. @param {Terrain} terrain @param {Step} from @param {Step} step @param {Lane} lane @returns {Way | null} */
function wayAlong(terrain, from, step, lane) {
  const { fixed, leaves } = boxesAround(terrain, from, step, lane)
  const [feet, below] = [terrain.at(from.x, from.y, from.z), terrain.at(from.x, from.y - 1, from.z)]
  const firm = feet.thin > 0 || !(feet.water || feet.ladder) || below.tread > 0
  const mayHop = firm && !feet.web && !below.sticky && from.floor - step.floor <= DROP_AFTER_HOP
  const seam = lane !== MIDDLE
  if (seam && !firm) return null
  /** @type {Way | null} */
  let best = null
  for (let chosen = 0; chosen < (seam ? 1 : 1 << leaves.length) && best?.swings.length !== 0; chosen++) {
    const swings = leaves.filter((_, index) => chosen & (1 << index))
    if (best && swings.length >= best.swings.length) continue
    if (swings.some(({ kind, cell }) => !kind.hinge?.byHand && !(kind.hinge?.shut && openerFor(terrain, cell, step)))) {
      continue
    }
    const boxes = fixed.concat(...leaves.map((leaf) => (swings.includes(leaf) ? leaf.swung : leaf.now)))
    const crest = crestOver(boxes, inLane(from, lane), inLane(step, lane), mayHop && !seam)
    if (Number.isNaN(crest)) continue
    if (seam && from.from && isWedged(boxes, from, lane) && wayPast(terrain, from)?.lane !== lane) return null
    best = { crest, swings, lane, wedged: seam && isWedged(boxes, step, lane) }
  }
  return best
}

/** How a step gets past the shapes on its way; null if it cannot. @param {Terrain} terrain @param {Step} step @returns {Way | null} */
function wayPast(terrain, step) {
  const from = /** @type {Step} */ (step.from)
  const way = wayAlong(terrain, from, step, MIDDLE)
  const next = Math.abs(step.x - from.x) + Math.abs(step.z - from.z) === 1 && Math.abs(step.y - from.y) <= 1
  if (way || !next || step.digs || terrain.at(step.x, step.y - 1, step.z).tread === 0) return way
  const [one, other] = SEAMS[step.x === from.x ? 'z' : 'x']
  return wayAlong(terrain, from, step, one) ?? wayAlong(terrain, from, step, other)
}

/** Whether a step fits past the shapes on its way. If so, what that takes is added to it. @param {Terrain} terrain @param {Step} step */
function fitsPast(terrain, step) {
  const way = wayPast(terrain, step)
  if (!way) return false
  step.crest = way.crest
  if (way.crest - Math.max(step.floor, step.from?.floor ?? 0) > STEP_HEIGHT) step.cost += COSTS.hop
  if (way.lane !== MIDDLE) step.cost += COSTS.seam
  for (const { kind } of way.swings) step.cost += kind.door ? COSTS.door : COSTS.trapdoor
  return true
}

/**
 * Whether a step may pass a cell that is neither empty nor a whole cube. Where only the boxes can tell, the step is
 * marked for `fitsPast`.
 * @param {Search} search @param {Step} step @param {Kind} kind @param {number} x @param {number} y @param {number} z
 */
function admits(search, step, kind, x, y, z) {
  const from = /** @type {Step} */ (step.from)
  // Its top would stop a fall.
  if (kind.scaffolding) return y >= from.y || (x === from.x && z === from.z)
  // A carpet on a fence is a step up to the fence's top.
  if (kind.thin > 0 && y === step.y)
    return search.terrain.at(x, y - 1, z).top <= 1 || search.terrain.at(x, y + 2, z).open
  if (!kind.open && digThrough(search, step, x, y, z)) return true
  if (kind.web || kind.sinks) {
    // Both hold a jump or a fall back, and snow freezes, so that is waded only to get out of it.
    step.cost += COSTS.pushThrough
    return step.y === from.y && (kind.web || (search.sunk && !search.diggable.has(kind.name)))
  }
  if (kind.harmful) return false
  step.crest = step.floor
  return true
}

module.exports = { admits, fitsPast, wayPast }
