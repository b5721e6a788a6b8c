// Opens the doors and gates on a path, and closes them behind.
const { createHash } = require('node:crypto')
const { use_block } = require('./hands')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('../senses/scan').Cell} Cell */

const TRIES = 4
/** From here on a body is out of the doorway. */
const CLEAR = 0.85
const ARM = 4

/** @param {import('../senses/terrain').Point} point @param {Cell} door */
const gap = ({ x, y, z }, door) =>
  Math.abs(y - door[1]) > 2 ? ARM + 1 : Math.max(Math.abs(x - door[0] - 0.5), Math.abs(z - door[2] - 0.5))

/** From 0 to 7, and unrelated between one name or try and the next. @param {string} name @param {number} tries */
const backOff = (name, tries) => createHash('sha1').update(`${name} ${tries}`).digest()[0] % 8

/** @param {Body} body @param {Cell} cell @param {boolean} shut @returns {import('../body').Job<boolean>} */
function* swing(body, cell, shut) {
  const wrong = () => body.terrain.at(...cell).door?.shut === !shut
  for (let tries = 0; tries < TRIES && wrong(); tries++) {
    body.bot.clearControlStates()
    yield* use_block(body, { cell, side: [0, 1, 0], yaw: null, sneak: false, unless: () => !wrong() })
    // Two who click in one tick undo each other, so they wait for different times.
    yield* body.until(() => !wrong(), 2 + 2 * backOff(body.bot.username, tries))
  }
  return !wrong()
}

/** Closes the door that the bot last stood in, unless somebody else is using it. @param {Body} body @returns {import('../body').Job<void>} */
function* closeBehind(body) {
  const { bot, doorway } = body
  if (!doorway || gap(bot.entity.position, doorway) < CLEAR) return
  body.doorway = null
  const others = Object.values(bot.players).filter(({ entity }) => entity && entity !== bot.entity)
  if (gap(bot.entity.position, doorway) > ARM || others.some(({ entity }) => gap(entity.position, doorway) < 1.2))
    return
  yield* swing(body, doorway, true)
}

/** The middle of the gap that an open door leaves. @param {Body} body @param {Cell} cell */
function gapOf({ terrain }, cell) {
  const { door, block } = terrain.at(...cell)
  const [left, , back, right, , front] = block.shapes[0] ?? [0, 0, 0, 1, 1, 1]
  const aside = (/** @type {number} */ low, /** @type {number} */ high) => 0.5 + 0.23 * (0.5 - (low + high) / 2)
  const along = door?.axis === 'x'
  return { x: cell[0] + (along ? 0.5 : aside(left, right)), z: cell[2] + (along ? aside(back, front) : 0.5) }
}

module.exports = { closeBehind, gap, gapOf, swing }
