// What a player could see from where the bot stands. The server sends far more: every block and creature near by.
const { indicesOf } = require('./palettes')
const { describe, sectionsAround } = require('./scan')
const { cuts } = require('./shapes')
const { size } = require('./snapshot')
const { SIDES } = require('./terrain')

/** @import { Body } from '../body' */
/** @import { Cell } from './scan' */
/** @import { Kind, Terrain } from './terrain' */

const EYES = 1.62
const CLEAR = /glass$|_(pane|bars|fence|fence_gate|grate)$|^(ice|barrier|ladder|spawner)$/
/** Nothing collides with these, and nobody sees through them. */
const MURKY = /^(lava|powder_snow)$/
const WHOLE = [[0, 0, 0, 1, 1, 1]]
/** On each face, its middle and near its corners. */
const SPOTS = [
  [0, 0],
  [-0.4, -0.4],
  [-0.4, 0.4],
  [0.4, -0.4],
  [0.4, 0.4],
]
/** How far below its feet a bot under a roof looks for a floor. */
const DEEPEST = 16

/** @type {WeakMap<Kind, number[][]>} */
const screens = new WeakMap()

/** The boxes that stop a line of sight. Mud, which is a little low to stand on, is a whole cube to see. @param {Kind} kind */
function screenOf(kind) {
  if (!screens.has(kind)) {
    const clear = CLEAR.test(kind.name)
    screens.set(kind, clear ? [] : kind.full || MURKY.test(kind.name) ? WHOLE : kind.boxes)
  }
  return /** @type {number[][]} */ (screens.get(kind))
}

/** @param {Body} body */
const eyesOf = ({ bot }) => bot.entity.position.offset(0, EYES, 0).toArray()

/**
 * The first cell that stops a line, other than the `target`. It goes from cell to cell by their faces, so two blocks
 * that meet at an edge leave no gap.
 * @param {Terrain} terrain @param {number[]} from @param {number[]} to @param {Cell} [target] @returns {Cell | null}
 */
function firstScreen(terrain, from, to, target) {
  const cell = /** @type {Cell} */ (from.map(Math.floor))
  const span = to.map((end, axis) => end - from[axis])
  const border = span.map((length, axis) =>
    length === 0 ? Number.POSITIVE_INFINITY : (cell[axis] + Number(length > 0) - from[axis]) / length,
  )
  /** @param {number[]} point */
  const within = (point) => point.map((value, axis) => value - cell[axis])
  for (;;) {
    if (target?.every((value, axis) => value === cell[axis])) return null
    const boxes = screenOf(terrain.at(...cell))
    if (boxes === WHOLE || boxes.some((box) => cuts(/** @type {any} */ (box), within(from), within(to)))) return cell
    const axis = border.indexOf(Math.min(...border))
    if (border[axis] > 1) return null
    cell[axis] += Math.sign(span[axis])
    border[axis] += 1 / Math.abs(span[axis])
  }
}

/** @param {Terrain} terrain @param {number[]} eyes @param {Cell} cell */
function shows(terrain, eyes, cell) {
  if (terrain.stateAt(...cell) < 0) return false
  if (eyes.every((value, axis) => Math.floor(value) === cell[axis])) return true
  return SIDES.some((side) => {
    const axis = side.findIndex(Boolean)
    if ((eyes[axis] - cell[axis] - 0.5) * side[axis] < 0.5) return false
    if (screenOf(terrain.at(cell[0] + side[0], cell[1] + side[1], cell[2] + side[2])) === WHOLE) return false
    return SPOTS.some((spot) => {
      const offsets = spot.toSpliced(axis, 0, 0.499 * side[axis])
      const point = offsets.map((offset, each) => cell[each] + 0.5 + offset)
      return !firstScreen(terrain, eyes, point, cell)
    })
  })
}

/** @param {Terrain} terrain @param {Cell} cell */
const sighting = (terrain, cell) => ({ cell, block: describe(terrain.at(...cell)) })

/** The block in a cell if it shows, or else the one in the way. @param {Body} body @param {{cell: Cell}} query */
function see_block(body, { cell }) {
  const [{ terrain }, eyes] = [body, eyesOf(body)]
  const middle = cell.map((value) => value + 0.5)
  return sighting(terrain, (!shows(terrain, eyes, cell) && firstScreen(terrain, eyes, middle, cell)) || cell)
}

/** @param {Body} body @param {{names: string[], radius: number}} query */
function see_nearest(body, { names, radius }) {
  const [{ terrain }, eyes, kinds] = [body, eyesOf(body), new Set(names)]
  /** @param {number} stateId */
  const wanted = (stateId) => kinds.has(terrain.kind(stateId).name)
  const { x, y, z } = body.bot.entity.position
  /** @type {Cell | null} */
  let best = null
  let nearest = radius
  for (const section of sectionsAround(body, radius, radius, wanted, (distance) => distance < nearest)) {
    if (section.distance > nearest) continue
    for (const index of indicesOf(section.data, wanted, 0, 4096)) {
      /** @type {Cell} */
      const cell = [section.left + (index & 15), section.bottom + (index >> 8), section.back + ((index >> 4) & 15)]
      const distance = Math.sqrt((cell[0] + 0.5 - x) ** 2 + (cell[1] + 0.5 - y) ** 2 + (cell[2] + 0.5 - z) ** 2)
      if (distance < nearest && shows(terrain, eyes, cell)) [best, nearest] = [cell, distance]
    }
  }
  return best && sighting(terrain, best)
}

/** Those of some creatures or drops that show. @param {Body} body @param {{ids: number[]}} query */
function see_entities(body, { ids }) {
  const [{ bot, terrain }, eyes] = [body, eyesOf(body)]
  return ids.filter((id) => {
    const entity = bot.entities[id]
    if (!entity) return false
    const { x, y, z } = entity.position
    const height = size(bot, entity).height || 0.25
    return [0.9, 0.5, 0.1].some((share) => !firstScreen(terrain, eyes, [x, y + share * height, z]))
  })
}

/** What a map shows of a column, as opposed to air, plants and the crowns of trees. @param {Kind} kind */
const isLand = ({ name, top, water }) => (top > 0 || water || MURKY.test(name)) && !name.endsWith('_leaves')

/**
 * The top of each column, x fastest, or null where it is unknown. Out of doors that is the land from above, as on the
 * game's own maps. Under a roof it is the floor or wall at the bot's level, and only where that shows.
 * @param {Body} body @param {{low: [number, number], high: [number, number]}} query
 */
function see_ground(body, { low, high }) {
  const [{ terrain }, eyes] = [body, eyesOf(body)]
  const [atX, head, atZ] = eyes.map(Math.floor)
  /** @param {number} x @param {number} z @param {number} from @param {number} to @returns {Cell | null} */
  const topOf = (x, z, from, to) => {
    for (let y = from; y >= to; y--) if (isLand(terrain.at(x, y, z))) return [x, y, z]
    return null
  }
  const own = terrain.columns.values().next().value
  const [bottom, sky] = [own?.minY ?? 0, (own?.minY ?? 0) + 16 * (own?.sections.length ?? 0) - 1]
  const overhead = topOf(atX, atZ, sky, head + 1)
  const outdoors = !terrain.ceiling && (!overhead || terrain.at(...overhead).name.endsWith('_log'))
  const columns = []
  for (let z = low[1]; z <= high[1]; z++) {
    for (let x = low[0]; x <= high[0]; x++) {
      const loaded = terrain.stateAt(x, head, z) >= 0
      const cell = loaded && (outdoors ? topOf(x, z, sky, bottom) : topOf(x, z, head, head - DEEPEST))
      const shown = cell && shows(terrain, eyes, cell)
      columns.push(cell && (shown || outdoors) ? { ...sighting(terrain, cell), shown } : null)
    }
  }
  return { outdoors, columns }
}

module.exports = { see_block, see_entities, see_ground, see_nearest }
