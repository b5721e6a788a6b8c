// Straight up, on a block set down under the feet in mid-jump. Python sets it down.
const { COSTS } = require('../costs')
const { replaceable } = require('../obstacles/scaffold')
const { passing, steer } = require('../steering')

/** @type {import('./work').WorkMove} */
const pillar = {
  level: false,
  places: true,
  offer(search, from) {
    const { terrain } = search
    const { x, y, z } = from
    const here = terrain.at(x, y, z)
    if (here.water || !(replaceable(here) || search.dug(from, x, y, z))) return
    if (!search.firm(from) || !search.mayPlace(from, [x, y, z])) return
    search.consider(pillar, from, x, y + 1, z, terrain.at(x, y + 1, z), search.placed, y + 2, COSTS.pillar)
  },
  make: steer,
  made: passing,
}

module.exports = pillar
