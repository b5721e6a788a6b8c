const { WATER } = require('../data/traits')
const { beside, cellBox, cellOf } = require('../space')
const { isSolid } = require('./support')

/** @import { Entity } from '../entities/entity' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Behaviour } from './ticks' */

const WATER_REACH = 4
const WETTEST = 7
const LIGHTEST_TRAMPLER = 0.512
const PLANTED = /^(wheat|carrots|potatoes|beetroots|.*(melon|pumpkin)_stem)$/

/** What a hoe makes of each block. @type {Record<string, string>} */
const TILLED = { grass_block: 'farmland', dirt: 'farmland', dirt_path: 'farmland', coarse_dirt: 'dirt' }

/** @param {World} world @param {Pos} pos @param {string} face The side clicked. @returns {boolean} */
function till({ level, states }, pos, face) {
  const result = TILLED[level.nameAt(pos)]
  return Boolean(result) && face !== 'down' && level.get(beside(pos, 'up')) === 0 && level.set(pos, states.id(result))
}

/** @param {World} world @param {Pos} pos */
function isWatered({ level, states, weather }, { x, y, z }) {
  for (let atX = x - WATER_REACH; atX <= x + WATER_REACH; atX++) {
    for (let atZ = z - WATER_REACH; atZ <= z + WATER_REACH; atZ++) {
      if ([y, y + 1].some((atY) => states.traits.fluid[level.stateAt(atX, atY, atZ)] === WATER)) return true
    }
  }
  return weather.raining && level.seesSky(x, y + 1, z)
}

/** Dirt is a sixteenth higher, so whatever stood there is lifted. @param {World} world @param {Pos} pos */
function revert({ level, states }, pos) {
  level.set(pos, states.id('dirt'))
  for (const entity of level.entitiesIn(cellBox(pos))) entity.teleport({ x: entity.x, y: pos.y + 1, z: entity.z })
}

/** @param {World} world @param {Entity} body Which has just landed. @param {number} fallen */
function trample(world, body, fallen) {
  if (fallen <= 0.5 || body.width ** 2 * body.height <= LIGHTEST_TRAMPLER) return
  const pos = cellOf({ x: body.x, y: body.y - 0.2, z: body.z })
  if (world.level.nameAt(pos) !== 'farmland' || (body.type !== 'player' && !world.rules.mobGriefing)) return
  if (world.random.chance(fallen - 0.5)) revert(world, pos)
}

/** @param {World} world @param {Pos} pos */
function isCovered({ level, states }, pos) {
  const above = level.get(beside(pos, 'up'))
  return isSolid(states, above) && !states.name(above).endsWith('_fence_gate')
}

/** @type {Behaviour} */
const DIRT_PATH = {
  name: 'dirt_path',
  delay: (world, pos) => Number(isCovered(world, pos)),
  tick(world, pos) {
    if (isCovered(world, pos)) revert(world, pos)
  },
}

/** @type {Behaviour} */
const FARMLAND = {
  ...DIRT_PATH,
  name: 'farmland',
  isRestless: () => true,
  randomTick(world, pos, state) {
    const { level, states } = world
    const moisture = isWatered(world, pos) ? WETTEST : Number(states.get(state, 'moisture')) - 1
    if (moisture >= 0) level.set(pos, states.with(state, { moisture: String(moisture) }))
    else if (!PLANTED.test(level.nameAt(beside(pos, 'up')))) revert(world, pos)
  },
}

module.exports = { DIRT_PATH, FARMLAND, till, trample }
