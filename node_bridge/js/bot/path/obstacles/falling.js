// Where a fall ends, and what it costs.
const { SAFE_DROP, floorOf } = require('../ground')

/** No fall is taken that leaves less, so no chain of them can kill. */
const HEALTH_KEPT = 6
const DEEPEST = 384

/**
 * The cell in which a body that leaves a floor at height `top` comes to rest, and the health that it loses.
 * @param {import('../../senses/terrain').Terrain} terrain @param {number} x @param {number} top @param {number} z
 */
function landing(terrain, x, top, z) {
  for (let y = top; y > top - DEEPEST; y--) {
    const [cell, below] = [terrain.at(x, y, z), terrain.at(x, y - 1, z)]
    if (cell.water) return { y, harm: 0 }
    const floor = cell.thin > 0 || below.tread > 0 ? floorOf(cell, below, y) : null
    if (floor !== null && !Number.isNaN(floor)) return { y, harm: Math.max(0, Math.ceil(top - floor - SAFE_DROP)) }
    // Anything else with a shape may catch a body, turn it aside or impale it.
    if (!below.open || below.top > below.thin) break
  }
  return { y: top, harm: Number.POSITIVE_INFINITY }
}

/** Poison and wither go on to take what a fall would leave. @param {import('../../body').Body} body */
const healthToRisk = ({ bot, effects }) => (effects.level('poison') || effects.level('wither') ? 0 : bot.health)

module.exports = { HEALTH_KEPT, healthToRisk, landing }
