// The steps into and out of a portal, which no path takes.
const { portalAt } = require('../senses/dimension')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('../senses/scan').Cell} Cell */
/** @template T @typedef {import('../body').Job<T>} Job */

/** A portal takes nobody who has been in one within the last 10 ticks. */
const COOLDOWN_TICKS = 14
/** Vanilla takes 80, and a game rule can make it longer. */
const WAIT_TICKS = 300
const STEP_TICKS = 40
const LOADING_TICKS = 600
/** On the ground a body slides on for this many times its speed once it lets go. */
const SLIDE = 2.2
const ON_THE_MARK = 0.12

/** Straight to the middle of a cell close by, and to rest there. @param {Body} body @param {Cell} cell @param {() => boolean} [over] @returns {Job<boolean>} */
function* stepTo({ bot }, [x, y, z], over) {
  try {
    for (let ticks = 0; ticks < STEP_TICKS && !over?.(); ticks++) {
      const { position, velocity, onGround } = bot.entity
      const [dx, dz] = [x + 0.5 - position.x - velocity.x * SLIDE, z + 0.5 - position.z - velocity.z * SLIDE]
      const pushing = Math.hypot(dx, dz) > ON_THE_MARK
      if (!pushing && onGround && Math.hypot(velocity.x, velocity.z) < 0.03) return true
      if (pushing) bot.look(Math.atan2(-dx, -dz), 0, true)
      bot.setControlState('forward', pushing)
      bot.setControlState('jump', pushing && y - position.y > 0.6)
      yield
    }
    return false
  } finally {
    bot.clearControlStates()
  }
}

/**
 * From beside a portal, steps in and waits to be taken. It gives up if the player that it is `after` comes back.
 * @param {Body} body @param {{cell: Cell, after: string | null}} args @returns {Job<object>}
 */
function* enter_portal(body, { cell, after }) {
  const { bot, dimension, terrain } = body
  const from = dimension.name
  const over = () => dimension.name !== from || Boolean(after && bot.players[after]?.entity)
  yield* body.until(over, COOLDOWN_TICKS)
  yield* stepTo(body, cell, over)
  yield* body.until(() => over() || !portalAt(terrain, bot.entity.position), WAIT_TICKS)
  return { confirmed: dimension.name !== from }
}

/** Waits for the new dimension's land, and tells by which portal the bot came. @param {Body} body @returns {Job<object>} */
function* await_land(body) {
  const { bot, dimension, terrain } = body
  yield* body.until(() => dimension.placed && terrain.loadedAround(bot.entity.position), LOADING_TICKS)
  // Whoever came in with a jump comes out above the floor.
  yield* body.until(() => bot.entity.onGround || !portalAt(terrain, bot.entity.position), STEP_TICKS)
  return { entrance: dimension.entrance }
}

/** @param {Body} body @param {{cells: Cell[]}} args Along the portal, and then out of it. @returns {Job<object>} */
function* leave_portal(body, { cells }) {
  const from = body.dimension.name
  for (const cell of cells) if (!(yield* stepTo(body, cell, () => body.dimension.name !== from))) break
  return { confirmed: !portalAt(body.terrain, body.bot.entity.position) }
}

module.exports = { await_land, enter_portal, leave_portal }
