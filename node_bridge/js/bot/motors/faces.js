// A block's faces as the protocol numbers them, and a right click on one.
const { Vec3 } = require('vec3')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('../senses/scan').Cell} Cell */

/** @param {Cell} side */
const faceNumber = ([x, y, z]) => (y ? (y + 1) / 2 : z ? 2 + (z + 1) / 2 : 4 + (x + 1) / 2)

/** Within the block's cell. @param {Cell} side */
const middleOf = (side) => side.map((way) => 0.5 + way / 2)

/** Gives the click's number. @param {Body} body @param {Cell} cell @param {Cell} side */
function sendClick(body, cell, side, [cursorX, cursorY, cursorZ] = middleOf(side)) {
  const sequence = ++body.sequence
  const click = { location: new Vec3(...cell), direction: faceNumber(side), cursorX, cursorY, cursorZ }
  body.client.write('block_place', { hand: 0, ...click, insideBlock: false, worldBorderHit: false, sequence })
  body.bot.swingArm('right')
  return sequence
}

module.exports = { faceNumber, middleOf, sendClick }
