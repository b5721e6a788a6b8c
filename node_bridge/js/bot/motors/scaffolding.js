// Sets down the held block to stand on: under the feet in mid-jump, or against an edge while sneaking over it.
const { Vec3 } = require('vec3')
const { sendClick } = require('./faces')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('../senses/scan').Cell} Cell */

/** Well under the 80 ticks in the air after which a server kicks. */
const PATIENCE = 40
/** From the middle of a block: far enough out to see its side. A body stands until 0.8. */
const LEAN = 0.58

/** Gives the test of whether the server has dealt with it. @param {Body} body @param {Cell} cell @param {Cell} side */
function clickFace(body, cell, side) {
  const sequence = sendClick(body, cell, side)
  const read = body.roundTrips.ask()
  return () => body.acknowledged >= sequence && read()
}

/** @param {Body} body @param {Cell} cell @returns {import('../body').Job<void>} */
function* pillar(body, [x, y, z]) {
  const { bot } = body
  bot.look(bot.entity.yaw, -Math.PI / 2, true)
  bot.setControlState('jump', true)
  const risen = yield* body.until(() => bot.entity.position.y >= y + 1, 15)
  bot.setControlState('jump', false)
  if (!risen) return
  // The server is told of that height only after this tick.
  yield
  const answered = clickFace(body, [x, y - 1, z], [0, 1, 0])
  for (let waited = 0, late = 0; waited < PATIENCE && late < 6 && !body.terrain.at(x, y, z).full; waited++) {
    // A game client stands on its own guess of the block. This one keeps at that height until it knows.
    const { position, velocity } = bot.entity
    velocity.y = Math.max(velocity.y, y + 1.02 - position.y)
    late += Number(answered())
    yield
  }
  yield* body.until(() => bot.entity.onGround, 15)
}

/**
 * Sneaks backwards over the edge of the block underfoot, until its side is in sight. It leaves the sneak key down.
 * @param {Body} body @param {{x: number, z: number}} block @param {{dx: number, dz: number}} side @returns {import('../body').Job<boolean>}
 */
function* lean(body, { x, z }, { dx, dz }) {
  const { bot } = body
  const out = () => (bot.entity.position.x - x - 0.5) * dx + (bot.entity.position.z - z - 0.5) * dz
  bot.look(Math.atan2(dx, dz), 0, true)
  bot.setControlState('sneak', true)
  bot.setControlState('back', true)
  const leaning = yield* body.until(() => out() >= LEAN, PATIENCE)
  bot.setControlState('back', false)
  return leaning
}

/** @param {Body} body @param {Cell} cell @param {Cell} against @returns {import('../body').Job<void>} */
function* bridge(body, cell, against) {
  const { bot } = body
  const [dx, dz] = [cell[0] - against[0], cell[2] - against[2]]
  if (!(yield* lean(body, { x: against[0], z: against[2] }, { dx, dz }))) return
  bot.lookAt(new Vec3(...against).offset(0.5 + dx / 2, 0.5, 0.5 + dz / 2), true)
  yield
  yield
  const answered = clickFace(body, against, [dx, 0, dz])
  const there = () => body.terrain.at(...cell).full
  yield* body.until(() => there() || answered(), PATIENCE)
  // A proxy may acknowledge a click before the game has seen it.
  yield* body.until(there, 6)
}

/** @param {Body} body @param {{cell: Cell, against: Cell}} args @returns {import('../body').Job} */
function* scaffold(body, { cell, against }) {
  const { bot } = body
  try {
    // Sneaking keeps the body on the edge, and a click on a chest or a table from opening it.
    bot.setControlState('sneak', true)
    yield* cell[1] > against[1] ? pillar(body, cell) : bridge(body, cell, against)
    return { confirmed: body.terrain.at(...cell).full }
  } finally {
    bot.clearControlStates()
  }
}

module.exports = { lean, scaffold }
