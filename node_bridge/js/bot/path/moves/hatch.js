// Through a hole in a floor, with or without a trapdoor in it: down into it, or up from a ladder that ends under it.
const { COSTS } = require('../costs')
const { SAFE_DROP } = require('../ground')
const { steer, passing } = require('../steering')

/** @typedef {import('../../senses/kinds').Kind} Kind */

/** @param {Kind} kind */
const facing = ({ block }) => block.getProperties().facing

/** @type {import('.').Move} */
const hatch = {
  level: false,
  rise: 2.2,
  towards(search, from, { x, z, below, head }) {
    const { terrain } = search
    const { y } = from
    if (below.hinge && !below.door) {
      for (let blocks = 2; blocks <= SAFE_DROP; blocks++) {
        const cell = terrain.at(x, y - blocks, z)
        search.consider(hatch, from, x, y - blocks, z, cell, terrain.at(x, y - blocks - 1, z), y + 1, COSTS.hatch)
      }
    }
    if (!search.onLadder || head.tread === 0) return
    const ladder = terrain.at(from.x, y, from.z)
    const lid = terrain.at(from.x, y + 1, from.z)
    if (!ladder.edge || lid.ladder || !terrain.at(from.x, y + 3, from.z).open) return
    // An open trapdoor that faces as the ladder does is climbed. Otherwise one jumps from the top rung, at the wall.
    const atWall = x - from.x === ladder.edge.dx && z - from.z === ladder.edge.dz
    if (atWall || (lid.hinge && facing(lid) === facing(ladder))) {
      search.consider(hatch, from, x, y + 2, z, terrain.at(x, y + 2, z), head, y + 3, COSTS.hatch)
    }
  },
  make: steer,
  made: passing,
}

module.exports = hatch
