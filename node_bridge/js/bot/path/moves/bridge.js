// Over air or lava, on a block set against the edge. Python sets it down.
const { COSTS } = require('../costs')
const { replaceable } = require('../obstacles/scaffold')
const { passing, steer } = require('../steering')

/** @type {import('./work').WorkMove} */
const bridge = {
  level: false,
  places: true,
  offer(search, from, sides) {
    // Feet that sink into farmland, a path or mud would be in the way of the block.
    if (!search.firm(from) || from.floor < from.y) return
    for (const { x, z, below, feet } of sides) {
      if (!(replaceable(below) || below.name === 'lava') || feet.water) continue
      if (search.mayPlace(from, [x, from.y - 1, z])) {
        search.consider(bridge, from, x, from.y, z, feet, search.placed, from.y + 1, COSTS.bridge)
      }
    }
  },
  make: steer,
  made: passing,
}

module.exports = bridge
