// Off an edge, no farther down than does no harm.
const { COSTS } = require('../costs')
const { SAFE_DROP } = require('../ground')
const { passing, steer } = require('../steering')

/** @type {import('.').Move} */
const drop = {
  level: false,
  towards(search, from, { x, z, below }) {
    if (!(below.open || below.door || search.wading)) return
    const { terrain } = search
    for (let blocks = 1, cell = below; blocks <= SAFE_DROP && (blocks === 1 || cell.open); blocks++) {
      const y = from.y - blocks
      const under = terrain.at(x, y - 1, z)
      // A swimmer keeps making for the air, and so never gets down to a cell that is under water.
      const sunk = cell.water && terrain.at(x, y + 1, z).water
      if (!sunk) search.consider(drop, from, x, y, z, cell, under, from.y + 1, COSTS.drop(blocks))
      cell = under
    }
  },
  make: steer,
  made: passing,
}

module.exports = drop
