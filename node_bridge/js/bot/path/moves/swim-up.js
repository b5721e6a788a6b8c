// Straight up through water.
const { COSTS } = require('../costs')
const { passing, steer } = require('../steering')

/** @type {import('.').Move} */
const swimUp = {
  level: false,
  around(search, from) {
    const { x, y, z } = from
    const above = search.terrain.at(x, y + 1, z)
    if (above.water) search.consider(swimUp, from, x, y + 1, z, above, search.terrain.at(x, y, z), y + 2, COSTS.swimUp)
  },
  make: steer,
  made: passing,
}

module.exports = swimUp
