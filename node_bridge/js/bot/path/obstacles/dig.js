// A block in the way of any move may be dug, if the trip allows its kind. Python does the digging.
const { inBoxes } = require('../../senses/terrain')
const { COSTS } = require('../costs')
const { STRAIGHT, hanging } = require('../ground')

/** @typedef {import('../search').Step} Step */

const DEEPEST_SAND = 6
const FALL_TICKS = 10

/** Whether nothing would flow or burn into a hole there. @param {import('../../senses/terrain').Terrain} terrain @param {number} x @param {number} y @param {number} z */
function keepsLiquidOut(terrain, x, y, z) {
  for (const { dx, dz } of STRAIGHT) {
    const side = terrain.at(x + dx, y, z + dz)
    if (side.water || side.harmful) return false
  }
  return true
}

/** @param {Step} step @param {import('../../senses/scan').Cell} cell @param {number} ticks */
function addDig(step, cell, ticks) {
  step.cost += COSTS.dig(ticks)
  step.digs ??= []
  step.digs.push(cell)
  return true
}

/**
 * Whether a cell may be dug for a step. If so, it is added to the step with its cost.
 * @param {import('../search').Search} search @param {Step} step @param {number} x @param {number} y @param {number} z
 * @param {boolean} [uncovered] the path has dug the cell above
 */
function digThrough(search, step, x, y, z, uncovered = false) {
  const { terrain, diggable, spared, mayDig } = search
  const ticks = diggable.get(terrain.at(x, y, z).name)
  // Only one move looks at what it would dig down into.
  if (ticks === undefined || (step.y < (step.from?.y ?? 0) && !step.move.digsDown)) return false
  if (step.from && hanging(terrain, step.from)) return false
  const last = step.digs?.at(-1)
  const bare = uncovered || terrain.at(x, y, z).web || (last?.[0] === x && last[1] === y + 1 && last[2] === z)
  // Sand and gravel on the block come down into its place one by one, and are dug there.
  let top = y
  while (!bare && top - y < DEEPEST_SAND && fallsIn(search, x, top + 1, z)) top++
  const overhead = step.from?.x === x && step.from.z === z
  if (top > y && (overhead || !terrain.at(x, y - 1, z).full)) return false
  // What else rests on it may be somebody's bed or table, and what flows comes in after it.
  const above = terrain.at(x, top + 1, z)
  if (!bare && (above.loose || above.water || ((!above.open || above.ladder) && !diggable.has(above.name))))
    return false
  for (let level = y; level <= top; level++) {
    if (!keepsLiquidOut(terrain, x, level, z) || inBoxes(spared, x, level, z)) return false
    if (mayDig && !mayDig([x, level, z])) return false
  }
  for (let level = y + 1; level <= top; level++) {
    addDig(step, [x, y, z], (diggable.get(terrain.at(x, level, z).name) ?? 0) + FALL_TICKS)
  }
  return addDig(step, [x, y, z], ticks)
}

/** @param {import('../search').Search} search @param {number} x @param {number} y @param {number} z */
function fallsIn({ terrain, diggable }, x, y, z) {
  const { loose, full, name } = terrain.at(x, y, z)
  return loose && full && diggable.has(name)
}

/** Turning back on a fresh stair would dig away the step above or below. @param {Step} from @param {{x: number, z: number}} side */
const undoesDigging = (from, { x, z }) => from.digs !== null && from.from?.x === x && from.from.z === z

module.exports = { addDig, digThrough, keepsLiquidOut, undoesDigging }
