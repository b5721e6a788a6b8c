// Straight up or down a ladder, a vine or scaffolding. Getting on and off is a walk, a step up, a drop or a hatch.
const { COSTS } = require('../costs')
const { passing, steer } = require('../steering')

/** Until the feet are this low in a cell of scaffolding, its top may still bear them. */
const THROUGH_THE_TOP = 0.85

/** @type {import('.').Move} */
const climb = {
  level: false,
  around(search, from) {
    if (!search.mayClimb) return
    const { terrain } = search
    const { x, y, z } = from
    const here = terrain.at(x, y, z)
    const above = terrain.at(x, y + 1, z)
    const below = terrain.at(x, y - 1, z)
    if (above.ladder || here.scaffolding) search.consider(climb, from, x, y + 1, z, above, here, y + 2, COSTS.climbUp)
    if ((here.ladder && below.open) || below.scaffolding) {
      search.consider(climb, from, x, y - 1, z, below, terrain.at(x, y - 2, z), y, COSTS.climbDown)
    }
  },
  // The jump key climbs, and with no key a body slides down. Scaffolding lets only those through who sneak.
  make(body, leg) {
    const { x, y, z, floor } = leg.step
    const sinking = body.terrain.at(x, y, z).scaffolding && body.bot.entity.position.y > floor + THROUGH_THE_TOP
    body.bot.setControlState('sneak', sinking)
    steer(body, leg)
  },
  made(body, leg) {
    const { x, y, z, floor } = leg.step
    const short = body.terrain.at(x, y - 1, z).scaffolding && body.bot.entity.position.y < floor
    return !short && passing(body, leg)
  },
}

module.exports = climb
