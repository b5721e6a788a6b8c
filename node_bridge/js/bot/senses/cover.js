// Whether blocks hide a place from a creature.
const { showsAt } = require('./snapshot')
const { speciesOf } = require('./species')

const EYES = 1.62
/** An archer steps to either side while it aims, so a trunk or a post is no cover. */
const SIDESTEPS = [0, -2, 2]

/** @param {import('../body').Body} body @param {import('./terrain').Point} feet @param {import('prismarine-entity').Entity} entity */
function hiddenFrom(body, feet, entity) {
  const { range, provokedBy } = speciesOf(entity)
  if (provokedBy.includes('noise')) return false
  const { x, z } = entity.position
  const eyes = { x: feet.x, y: feet.y + EYES, z: feet.z }
  const apart = Math.sqrt((x - feet.x) ** 2 + (z - feet.z) ** 2) || 1
  const [acrossX, acrossZ] = [(z - feet.z) / apart, (feet.x - x) / apart]
  /** @param {number} step */
  const blocked = (step) => !showsAt(body, eyes, entity, x + step * acrossX, z + step * acrossZ)
  return range > 0 ? SIDESTEPS.every(blocked) : blocked(0)
}

module.exports = { hiddenFrom }
