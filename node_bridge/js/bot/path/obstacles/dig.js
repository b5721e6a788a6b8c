// A block in the way of any move may be dug, if the trip allows its kind. Python does the digging.
const { inBoxes } = require('../../senses/terrain')
const { COSTS } = require('../costs')
const { STRAIGHT, hanging } = require('../ground')

/** @typedef {import('../search').Step} Step */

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
function digThrough({ terrain, diggable, spared, mayDig }, step, x, y, z, uncovered = false) {
  const ticks = diggable.get(terrain.at(x, y, z).name)
  // Only one move looks at what it would dig down into.
  if (ticks === undefined || (step.y < (step.from?.y ?? 0) && !step.move.digsDown)) return false
  if (step.from && hanging(terrain, step.from)) return false
  // What rests on a block may be somebody's bed or table, and what is loose comes in after it.
  const above = terrain.at(x, y + 1, z)
  if (
    !uncovered &&
    !terrain.at(x, y, z).web &&
    (above.loose || above.water || ((!above.open || above.ladder) && !diggable.has(above.name)))
  )
    return false
  if (!keepsLiquidOut(terrain, x, y, z) || inBoxes(spared, x, y, z) || (mayDig && !mayDig([x, y, z]))) return false
  return addDig(step, [x, y, z], ticks)
}

/** Turning back on a fresh stair would dig away the step above or below. @param {Step} from @param {{x: number, z: number}} side */
const undoesDigging = (from, { x, z }) => from.digs !== null && from.from?.x === x && from.from.z === z

module.exports = { addDig, digThrough, keepsLiquidOut, undoesDigging }
