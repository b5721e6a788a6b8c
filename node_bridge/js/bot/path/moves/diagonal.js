// Across a corner on the same level, where both cells beside it are clear.
const { COSTS } = require('../costs')
const { passable } = require('../ground')
const { passing, steer } = require('../steering')

/** @param {import('.').Side} side */
const clear = ({ below, feet, head }) => passable(below, feet, head)

/** @type {import('.').Move} */
const diagonal = {
  level: true,
  around(search, from, sides) {
    const { terrain } = search
    const { y } = from
    if (search.cramped) return
    for (let alongX = 0; alongX < 2; alongX++) {
      for (let alongZ = 2; alongZ < 4; alongZ++) {
        if (!clear(sides[alongX]) || !clear(sides[alongZ])) continue
        const { x } = sides[alongX]
        const { z } = sides[alongZ]
        const below = terrain.at(x, y - 1, z)
        const feet = terrain.at(x, y, z)
        if (passable(below, feet, terrain.at(x, y + 1, z))) {
          search.consider(diagonal, from, x, y, z, feet, below, y + 1, COSTS.diagonal)
        }
      }
    }
  },
  make: (body, leg) => steer(body, leg, leg.runUp),
  made: passing,
}

module.exports = diagonal
