// Whether blocks hide a place from a creature.
const { speciesOf } = require('./species')

const EYES = 1.62
/** An archer steps to either side while it aims, so a trunk or a post is no cover. */
const SIDESTEPS = [0, -2, 2]

/** @param {import('./terrain').Terrain} terrain @param {import('./terrain').Point} feet @param {import('prismarine-entity').Entity} entity */
function hiddenFrom(terrain, feet, entity) {
  const { range, provokedBy } = speciesOf(entity)
  if (provokedBy.includes('noise')) return false
  const { x, y, z } = entity.position
  const eyes = { x: feet.x, y: feet.y + EYES, z: feet.z }
  const apart = Math.sqrt((x - feet.x) ** 2 + (z - feet.z) ** 2) || 1
  const [acrossX, acrossZ] = [(z - feet.z) / apart, (feet.x - x) / apart]
  /** @param {number} step */
  const blocked = (step) => !terrain.clearLine(eyes, { x: x + step * acrossX, y: y + EYES, z: z + step * acrossZ })
  return range > 0 ? SIDESTEPS.every(blocked) : blocked(0)
}

module.exports = { hiddenFrom }
