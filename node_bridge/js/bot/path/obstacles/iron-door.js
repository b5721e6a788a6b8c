// An iron door opens by a plate before it, or by a button or lever that the bot can see and touch from there.
const { SIDES } = require('../../senses/terrain')
const { visibleFace } = require('../goals')

/** @typedef {import('../../senses/scan').Cell} Cell */
/** @typedef {import('../../senses/terrain').Terrain} Terrain */
/** @typedef {import('../search').Step} Step */

const SWITCH = /^lever$|_button$/
/** From a block to a switch on it, by the switch's `face`, or on a wall its `facing`. @type {Record<string, string>} */
const STANDS_OFF = { floor: '0,1,0', ceiling: '0,-1,0', east: '1,0,0', west: '-1,0,0', south: '0,0,1', north: '0,0,-1' }

/** @param {Cell} cell @param {Cell} side @returns {Cell} */
const beside = ([x, y, z], [dx, dy, dz]) => [x + dx, y + dy, z + dz]

/** The switches that power a door: those next to either half, and those on a whole block that is. @param {Terrain} terrain @param {Cell} door */
function* switchesOf(terrain, door) {
  for (const next of [door, beside(door, [0, 1, 0])].flatMap((half) => SIDES.map((side) => beside(half, side)))) {
    const { name, full } = terrain.at(...next)
    if (SWITCH.test(name)) yield next
    for (const side of full ? SIDES : []) {
      const kind = terrain.at(...beside(next, side))
      if (!SWITCH.test(kind.name)) continue
      const { face, facing } = kind.block.getProperties()
      if (STANDS_OFF[face === 'wall' ? facing : face] === side.join()) yield beside(next, side)
    }
  }
}

/**
 * The plate or switch that opens a door for a step into or out of its doorway; null if there is none.
 * @param {Terrain} terrain @param {Cell} door its lower half @param {Step} step @returns {Cell | null}
 */
function openerFor(terrain, door, { from }) {
  const inDoorway = from?.x === door[0] && from.z === door[2]
  const before = (inDoorway && from.from) || from
  if (!before) return null
  const { x, y, z, floor } = before
  const adjoins = Math.abs(x - door[0]) + Math.abs(z - door[2]) === 1 && (y === door[1] || y === door[1] + 1)
  if (adjoins && terrain.at(x, y, z).name.endsWith('_pressure_plate')) return [x, y, z]
  for (const cell of switchesOf(terrain, door)) {
    if (visibleFace({ terrain }, { x: x + 0.5, y: floor, z: z + 0.5 }, cell)) return cell
  }
  return null
}

/** The last iron door on a path that shuts by itself behind the bot. @param {Terrain} terrain @param {Step[]} path @returns {Cell | undefined} */
function doorThatShuts(terrain, path) {
  const step = path.findLast((step) => {
    const { door, hinge } = terrain.at(step.x, step.y, step.z)
    const opener = door?.shut && !hinge?.byHand && openerFor(terrain, [step.x, step.y, step.z], step)
    return opener && terrain.at(...opener).name !== 'lever'
  })
  return step && [step.x, step.y, step.z]
}

module.exports = { doorThatShuts, openerFor }
