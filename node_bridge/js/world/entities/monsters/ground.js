const { MIN_Y } = require('../../space')
const { isClear } = require('../collision')
const { isShunned } = require('../surroundings')
const { isDarkEnough } = require('./darkness')
const { GONE_BEYOND } = require('./monster')

/** @import { Pos } from '../../space' */
/** @import { World } from '../../world' */

/**
 * Whether a monster may appear in a cell: a solid floor, room, no fluid, darkness, and players neither near nor far.
 * @param {World} world @param {string} type @param {Pos} cell @param {number} keepAway From every player.
 */
function canSpawnAt(world, type, cell, keepAway) {
  const { level, states } = world
  const { x, y, z } = cell
  let nearest = Infinity
  for (const player of world.players) {
    if (player.spectator) continue
    nearest = Math.min(nearest, (player.x - x - 0.5) ** 2 + (player.y - y) ** 2 + (player.z - z - 0.5) ** 2)
  }
  if (y <= MIN_Y || nearest <= keepAway ** 2 || nearest > GONE_BEYOND ** 2 || !level.chunk(x >> 4, z >> 4).ticking)
    return false
  const [floor, feet] = [level.stateAt(x, y - 1, z), level.stateAt(x, y, z)]
  if (floor === 0 || states.shapes[feet].length > 0 || isShunned(states.name(feet))) return false
  if (!states.isOpaque(floor) || /^(bedrock|magma_block|ice)$/.test(states.name(floor))) return false
  if (level.fluidAt(x, y, z) || level.fluidAt(x, y + 1, z) || !isDarkEnough(world, cell)) return false
  const { width, height } = world.tables.mobs[type]
  const [low, high] = [0.5 - width / 2, 0.5 + width / 2]
  return isClear(world, [x + low, y, z + low, x + high, y + height, z + high])
}

module.exports = { canSpawnAt }
