// To the next cell on the same level, on foot or swimming.
const { COSTS } = require('../costs')
const { passing, steer } = require('../steering')

/** @type {import('.').Move} */
const walk = {
  level: true,
  towards(search, from, { x, z, below, feet }) {
    search.consider(walk, from, x, from.y, z, feet, below, from.y + 1, COSTS.walk)
  },
  make: (body, leg) => steer(body, leg, leg.runUp),
  made: passing,
}

module.exports = walk
