// Down through the ground: by a stair, or straight down where the block underfoot hides no fall, water or fire.
const { COSTS } = require('../costs')
const { SAFE_DROP } = require('../ground')
const { passing, steer } = require('../steering')

/** Sand with nothing under it gives way once its neighbour is dug. @param {import('../../senses/terrain').Terrain} terrain @param {number} x @param {number} y @param {number} z */
function bears(terrain, x, y, z) {
  let level = y
  while (terrain.at(x, level, z).loose && terrain.at(x, level, z).full) level--
  return terrain.at(x, y, z).full && !terrain.at(x, level, z).open && !terrain.at(x, level, z).harmful
}

/** @type {import('./work').WorkMove} */
const digDown = {
  level: false,
  digsDown: true,
  offer(search, from, sides) {
    const { terrain } = search
    if (!search.firm(from) || search.onPlaced(from)) return
    for (const { x, z, below } of sides) {
      const y = from.y - 1
      if (below.open || !bears(terrain, x, y - 1, z)) continue
      search.consider(digDown, from, x, y, z, below, terrain.at(x, y - 1, z), from.y + 1, COSTS.drop(1))
    }
    const { x, z } = from
    const shaft = terrain.at(x, from.y - 1, z).roof && !search.isScaffold(x, from.y - 1, z)
    for (let y = from.y - 1; y >= from.y - SAFE_DROP; y--) {
      const under = terrain.at(x, y - 1, z)
      if (under.open && !under.water) continue
      const effort = COSTS.drop(from.y - y) + (shaft ? COSTS.shaft : 0)
      if (bears(terrain, x, y - 1, z))
        search.consider(digDown, from, x, y, z, terrain.at(x, y, z), under, from.y - 1, effort)
      return
    }
  },
  make: steer,
  made: passing,
}

module.exports = digDown
