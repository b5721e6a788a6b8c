// Straight up or down a ladder. Getting on and off is a walk, a step up or a drop.
const { COSTS } = require('../costs')
const { passing, steer } = require('../steering')

/** @type {import('.').Move} */
const climb = {
  level: false,
  around(search, from) {
    const { terrain } = search
    const { x, y, z } = from
    const here = terrain.at(x, y, z)
    if (!here.ladder) return
    const [above, below] = [terrain.at(x, y + 1, z), terrain.at(x, y - 1, z)]
    if (above.ladder) search.consider(climb, from, x, y + 1, z, above, here, y + 2, COSTS.climbUp)
    if (below.open) search.consider(climb, from, x, y - 1, z, below, terrain.at(x, y - 2, z), y, COSTS.climbDown)
  },
  // The jump key climbs, and with no key a body slides down.
  make: steer,
  made: passing,
}

module.exports = climb
