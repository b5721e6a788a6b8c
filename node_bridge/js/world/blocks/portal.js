// The sheet of a Nether portal, and the frame of obsidian that it needs.

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

/** @typedef {'x' | 'z'} Axis The one along which a portal is wide. */
/** @typedef {{ corner: Pos, axis: Axis, width: number, height: number }} Sheet `corner` is its lowest cell on every axis. */

const LARGEST = 21
const LEAST = { width: 2, height: 3 }
const EMPTY = /^((cave_|void_)?air|(soul_)?fire|nether_portal)$/

/** @param {Pos} pos @param {Axis} axis @param {number} along @param {number} [up] @param {number} [across] @returns {Pos} */
const offset = ({ x, y, z }, axis, along, up = 0, across = 0) =>
  axis === 'x' ? { x: x + along, y: y + up, z: z + across } : { x: x + across, y: y + up, z: z + along }

/** @param {Sheet} sheet @returns {Pos[]} */
const cellsOf = ({ corner, axis, width, height }) =>
  Array.from({ length: width * height }, (_, i) => offset(corner, axis, i % width, Math.floor(i / width)))

/** The stretch of such cells round one of them. @param {Pos} pos @param {Axis} axis @param {(cell: Pos) => boolean} belongs @returns {Sheet} */
function stretchAt(pos, axis, belongs) {
  /** @param {Pos} from @param {number} along @param {number} up */
  const run = (from, along, up) => {
    let count = 0
    while (count < LARGEST && belongs(offset(from, axis, along * (count + 1), up * (count + 1)))) count++
    return count
  }
  const bottom = offset(pos, axis, 0, -run(pos, 0, -1))
  const corner = offset(bottom, axis, -run(bottom, -1, 0))
  return { corner, axis, width: run(corner, 1, 0) + 1, height: run(corner, 0, 1) + 1 }
}

/** @param {World} world @param {Pos} pos A portal block. @returns {Sheet} */
function sheetAt({ level, states }, pos) {
  const state = level.get(pos)
  return stretchAt(pos, /** @type {Axis} */ (states.get(state, 'axis')), (cell) => level.get(cell) === state)
}

/** @param {World} world @param {Pos} pos @param {Axis} axis @returns {Sheet | null} The inside of a whole frame. It needs no corners. */
function frameAround({ level }, pos, axis) {
  /** @param {Pos} cell */
  const isEmpty = (cell) => EMPTY.test(level.nameAt(cell))
  const sheet = stretchAt(pos, axis, isEmpty)
  const { corner, width, height } = sheet
  if (width < LEAST.width || height < LEAST.height || Math.max(width, height) > LARGEST) return null
  const frame = [
    ...[-1, height].flatMap((up) => cellsOf({ ...sheet, corner: offset(corner, axis, 0, up), height: 1 })),
    ...[-1, width].flatMap((along) => cellsOf({ ...sheet, corner: offset(corner, axis, along), width: 1 })),
  ]
  return cellsOf(sheet).every(isEmpty) && frame.every((cell) => level.nameAt(cell) === 'obsidian') ? sheet : null
}

/** @param {World} world @param {Sheet} sheet */
function fillSheet({ level, states }, sheet) {
  const state = states.with(states.id('nether_portal'), { axis: sheet.axis })
  for (const cell of cellsOf(sheet)) level.setAlone(cell, state)
}

/** What fire does inside an empty frame. @param {World} world @param {Pos} pos @returns {boolean} Whether a portal came of it. */
function lightPortal(world, pos) {
  for (const axis of /** @type {Axis[]} */ (['x', 'z'])) {
    const sheet = frameAround(world, pos, axis)
    if (!sheet || cellsOf(sheet).some((cell) => world.level.nameAt(cell) === 'nether_portal')) continue
    fillSheet(world, sheet)
    return true
  }
  return false
}

/** Whether a portal block outlasts a change beside it. Only its own plane counts. @param {World} world @param {Pos} pos @param {Pos} changed */
function portalHolds(world, pos, changed) {
  const { level, states } = world
  const axis = /** @type {Axis} */ (states.get(level.get(pos), 'axis'))
  const across = axis === 'x' ? 'z' : 'x'
  if (changed[across] !== pos[across] || level.nameAt(changed) === 'nether_portal') return true
  const sheet = frameAround(world, pos, axis)
  return sheet !== null && cellsOf(sheet).every((cell) => level.nameAt(cell) === 'nether_portal')
}

module.exports = { cellsOf, fillSheet, lightPortal, offset, portalHolds, sheetAt }
