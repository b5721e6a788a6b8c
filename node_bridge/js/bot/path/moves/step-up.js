// A jump onto the block ahead.
const { COSTS } = require('../costs')
const { passing, steer } = require('../steering')

/** @type {import('.').Move} */
const stepUp = {
  level: false,
  towards(search, from, { x, z, feet, head }) {
    search.consider(stepUp, from, x, from.y + 1, z, head, feet, from.y + 2, COSTS.stepUp)
  },
  make: steer,
  made: passing,
}

module.exports = stepUp
