// A door, gate or trapdoor on the way of any move: swung if it is in the way as it stands, and put back afterwards.
const { openerFor } = require('./iron-door')

/** @typedef {import('../../body').Body} Body */
/** @typedef {import('../search').Step} Step */

/** Whether a cell is in the columns that a step passes. @param {Step} step @param {import('../../senses/scan').Cell} cell */
function onTheWay(step, [x, y, z]) {
  const from = step.from ?? step
  const column = (x === step.x && z === step.z) || (x === from.x && z === from.z)
  return column && y >= Math.min(from.y, step.y) - 1 && y <= Math.max(from.y, step.y) + 1
}

/** Swings what is in a step's way, and puts back what is behind. False if the way stays shut. @param {Body} body @param {Step} step @param {import('./shapes').Way | null} way @returns {import('../../body').Job<boolean>} */
function* workDoors({ doors, terrain }, step, way) {
  if (doors.owed) yield* doors.putBack((cell) => onTheWay(step, cell))
  if (!way) return true
  /** @type {import('../../senses/scan').Cell} */
  const cell = [step.x, step.y, step.z]
  const { door, hinge } = terrain.at(...cell)
  if (door?.axis === (step.x === step.from?.x ? 'z' : 'x')) doors.passing(cell)
  // The leaf may be at the far side of the doorway, from where the button is out of sight.
  const early = door?.shut && !hinge?.byHand && openerFor(terrain, cell, step)
  if (early) return yield* doors.swing(cell, early)
  for (const leaf of way.swings) {
    const opener = leaf.kind.hinge?.byHand ? leaf.cell : openerFor(terrain, leaf.cell, step)
    if (!opener || !(yield* doors.swing(leaf.cell, opener))) return false
  }
  return true
}

module.exports = { workDoors }
