// What follows the opening of a save, once there is a level to put things in.
const { hasRoomToStand } = require('../player/spawn')
const { MIN_Y } = require('../space')
const { refusal } = require('./start')

/** @import { World } from '../world' */
/** @import { SavedLand } from './land' */

const READ_AT_ONCE = 2
/** Every floor's height is a multiple of this. */
const PIXEL = 1 / 16

/** Whole numbers mean the middle of a cell. Feet rise onto a slab in it, and come down from mid-air. @param {World} world @param {number[]} spot */
function feetAt(world, spot) {
  const { level, states } = world
  const [x, z] = [spot[0], spot[2]].map((n) => (Number.isInteger(n) ? n + 0.5 : n))
  const stateAt = (/** @type {number} */ y) => level.stateAt(Math.floor(x), Math.floor(y), Math.floor(z))
  const blockAt = (/** @type {number} */ y) => states.name(stateAt(y))
  let y = spot[1]
  let top = Math.round(y / PIXEL) * PIXEL
  while (top < y + 1 && !hasRoomToStand(world, { x, y: top, z })) top += PIXEL
  if (top < y + 1) {
    y = top
    const afloat = () => states.traits.fluid[stateAt(y)]
    while (y > MIN_Y && !afloat() && hasRoomToStand(world, { x, y: y - PIXEL, z })) y -= PIXEL
    return { x, y, z }
  }
  const blocks = `${blockAt(y)} at the feet and ${blockAt(y + 1)} at the head`
  throw refusal(`There is no room to stand at ${spot}, with ${blocks}. Give --spawn the position of a player's feet.`)
}

/** Sets the clock of a new game, and reads the land round the spawn so that its faults are known at once. @param {World} world @param {SavedLand} land */
function beginIn(world, land) {
  const { level } = world
  world.dayTime = land.dayTime
  for (let dx = -READ_AT_ONCE; dx <= READ_AT_ONCE; dx++) {
    for (let dz = -READ_AT_ONCE; dz <= READ_AT_ONCE; dz++)
      level.chunk((level.spawn.x >> 4) + dx, (level.spawn.z >> 4) + dz)
  }
  if (land.spot.length === 3) land.feet = feetAt(world, land.spot)
}

module.exports = { beginIn }
