// A door or gate on the way of any move: passed along its axis, opened ahead and shut behind.
const { closeBehind, gap, swing } = require('../../motors/doors')

/** @typedef {import('../../body').Body} Body */
/** @typedef {import('../search').Step} Step */
/** @typedef {NonNullable<import('../../senses/kinds').Kind['door']>} Door */

/** Whether a step may pass a cell with a door in it. @param {Door} door @param {Step} step @param {number} x @param {number} y @param {number} z */
const admits = (door, step, x, y, z) =>
  x === step.x && z === step.z && y - step.y < 2 && door.axis === (step.from?.x === x ? 'z' : 'x')

/** Whether somebody in a doorway can leave it to that side. @param {Door} door @param {Step} from @param {{x: number}} side */
const leadsTo = (door, from, { x }) => door.axis === (x === from.x ? 'z' : 'x')

/** Opens the door at a step, or shuts the last one. False if it will not open. @param {Body} body @param {Step} step @returns {import('../../body').Job<boolean>} */
function* workDoors(body, { x, y, z }) {
  if (body.terrain.at(x, y, z).door) {
    if (!(yield* swing(body, [x, y, z], false))) return false
    if (gap(body.bot.entity.position, [x, y, z]) < 0.6) body.doorway = [x, y, z]
  } else if (body.doorway) {
    yield* closeBehind(body)
  }
  return true
}

module.exports = { admits, leadsTo, workDoors }
