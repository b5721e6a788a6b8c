// A body that hangs on a ladder or a vine slides down whenever it is not climbing, which limits every move to or from one.
const { SAFE_DROP, hanging } = require('../ground')

/** @typedef {import('../../senses/terrain').Terrain} Terrain */
/** @typedef {import('../search').Step} Step */

/** Whether a body that lets go comes down unhurt. @param {Terrain} terrain @param {Step} step */
function safeFoot(terrain, { x, y, z }) {
  let foot = y
  while (terrain.at(x, foot - 1, z).ladder) foot--
  for (let level = foot - 1; level >= foot - SAFE_DROP; level--) {
    const kind = terrain.at(x, level, z)
    if (!kind.open || kind.water) return !kind.harmful && !kind.sinks
  }
  return false
}

/** Whether a step risks no fall from a ladder. @param {Terrain} terrain @param {Step} from @param {Step} step */
function keepsHold(terrain, from, step) {
  const [leaves, joins] = [hanging(terrain, from), hanging(terrain, step)]
  const sideways = Math.abs(step.x - from.x) + Math.abs(step.z - from.z)
  // A swimmer's feet do not rise far enough out of the water to catch a vine that ends above it.
  const start = terrain.at(from.x, from.y, from.z)
  if (joins && step.y > from.y && start.water && !start.ladder) return false
  if (sideways === 0 || !(leaves || joins)) return true
  // From the top of one vine, a body drops before it is across to the foot of the next. Nobody jumps from within one.
  const climbing = leaves || (start.ladder && !terrain.at(step.x, step.y - 1, step.z).ladder)
  if (climbing && joins && step.y > from.y && !terrain.at(from.x, step.y, from.z).ladder) return false
  // A corner or a leap may be missed, but not a hole that has a far side.
  const guided = !terrain.at(2 * step.x - from.x, from.y - 1, 2 * step.z - from.z).open
  if (sideways > 1 || from.y - step.y > (leaves ? 0 : guided ? 2 : 1)) return false
  return !joins || safeFoot(terrain, step)
}

module.exports = { keepsHold }
