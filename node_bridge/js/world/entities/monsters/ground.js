const { MIN_Y } = require('../../space')
const { isClear } = require('../collision')
const { isShunned } = require('../surroundings')
const { isDarkEnough } = require('./darkness')
const { GONE_BEYOND } = require('./monster')

/** @import { Pos } from '../../space' */
/** @import { World } from '../../world' */

const DEEP_WATER = 58

/** Dark water: often in a river, seldom and only deep down elsewhere. @param {World} world @param {Pos} cell */
function suitsDrowned(world, cell) {
  const { level, random } = world
  const { x, y, z } = cell
  if (![y - 1, y].every((height) => level.nameAt({ x, y: height, z }) === 'water')) return false
  const lucky = level.biomeAt(x, y, z).endsWith('river')
    ? random.chance(1 / 15)
    : y < DEEP_WATER && random.chance(1 / 40)
  return lucky && isDarkEnough(world, cell) && isClear(world, [x, y, z, x + 1, y + 2, z + 1])
}

/** Whether players are neither near nor far. @param {World} world @param {Pos} cell @param {number} keepAway From every player. */
function isInSpawningRange({ level, players }, { x, y, z }, keepAway) {
  let nearest = Infinity
  for (const player of players) {
    if (player.spectator) continue
    nearest = Math.min(nearest, (player.x - x - 0.5) ** 2 + (player.y - y) ** 2 + (player.z - z - 0.5) ** 2)
  }
  return y > MIN_Y && nearest > keepAway ** 2 && nearest <= GONE_BEYOND ** 2 && level.chunk(x >> 4, z >> 4).ticking
}

/** A solid floor with nothing on it, and no fluid. @param {World} world @param {Pos} cell */
function isFloorForMonsters({ level, states }, { x, y, z }) {
  const [floor, feet] = [level.stateAt(x, y - 1, z), level.stateAt(x, y, z)]
  if (floor === 0 || states.shapes[feet].length > 0 || isShunned(states.name(feet))) return false
  if (!states.isOpaque(floor) || /^(bedrock|barrier|magma_block|ice)$/.test(states.name(floor))) return false
  return !level.fluidAt(x, y, z) && !level.fluidAt(x, y + 1, z)
}

/** A floor, room, and darkness. @param {World} world @param {string} type @param {Pos} cell */
function suitsMonster(world, type, cell) {
  const { level } = world
  const { x, y, z } = cell
  if (type === 'drowned') return suitsDrowned(world, cell)
  if ((type === 'husk' || type === 'stray') && !level.seesSky(x, y, z)) return false
  if (!isFloorForMonsters(world, cell) || !isDarkEnough(world, cell)) return false
  const { width, height } = world.tables.mobs[type]
  const [low, high] = [0.5 - width / 2, 0.5 + width / 2]
  return isClear(world, [x + low, y, z + low, x + high, y + height, z + high])
}

module.exports = { isFloorForMonsters, isInSpawningRange, suitsMonster }
