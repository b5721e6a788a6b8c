// Off an edge and farther down than a drop: into water from any height, or onto ground for health that can be spared.
const { COSTS } = require('../costs')
const { SAFE_DROP, grounded } = require('../ground')
const { HEALTH_KEPT, healthToRisk, landing } = require('../obstacles/falling')
const { passing, steer } = require('../steering')

/** Slowly enough off the edge to come down in the column beside it. */
const CREEP = 0.07
const LONGEST_TICKS = 200

/** @type {import('./work').WorkMove} */
const fall = {
  level: false,
  offer(search, from, sides) {
    const { terrain } = search
    if (!search.firm(from)) return
    for (const { x, z, below, feet, head } of sides) {
      if (!below.open || !feet.open || !head.open) continue
      const { y, harm } = landing(terrain, x, from.y, z)
      if (from.y - y <= SAFE_DROP || !search.mayLose(from, harm)) continue
      const effort = COSTS.fall(from.y - y, harm)
      search.consider(fall, from, x, y, z, terrain.at(x, y, z), terrain.at(x, y - 1, z), from.y + 1, effort)
    }
  },
  *perform(body, step, from) {
    const { bot, terrain } = body
    // The water may have been scooped up since, or the body been hurt.
    const { y, harm } = landing(terrain, step.x, from.y, step.z)
    if (y !== step.y || (harm > 0 && healthToRisk(body) - harm < HEALTH_KEPT)) return false
    for (let ticks = 0; ticks < LONGEST_TICKS; ticks++) {
      const { position, velocity, onGround } = bot.entity
      if (position.y < from.floor - 1 && grounded(body)) break
      /** @param {number} offset */
      const speed = (offset) => Math.max(-CREEP, Math.min(CREEP, offset * 0.2))
      const dx = speed(step.x + 0.5 - position.x) - velocity.x
      const dz = speed(step.z + 0.5 - position.z) - velocity.z
      const pushing = Math.hypot(dx, dz) > (onGround ? 0.025 : 0.012)
      if (pushing) bot.look(Math.atan2(-dx, -dz), 0, true)
      bot.setControlState('forward', pushing)
      yield
    }
    bot.clearControlStates()
    // The next plan must know what this one cost.
    yield* body.roundTrips.roundTrip()
    return bot.entity.position.y < from.floor - 1
  },
  make: steer,
  made: passing,
}

module.exports = fall
