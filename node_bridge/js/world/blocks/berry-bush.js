const { popItem } = require('../entities/item')
const { beside, listOf } = require('../space')
const { stackOf } = require('../stack')

/** @import { Player } from '../player/player' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Behaviour } from './ticks' */

const [PICKED, BEARING, RIPE] = [1, 2, 3]
const GROWING_LIGHT = 9
const GROWTH_CHANCE = 1 / 5

/** @param {World} world @param {Pos} pos */
const ageAt = ({ level, states }, pos) => Number(states.get(level.get(pos), 'age'))

/** @param {World} world @param {Pos} pos @param {number} age */
const setAge = ({ level, states }, pos, age) => level.set(pos, states.id('sweet_berry_bush', { age: String(age) }))

/** @type {Behaviour} */
const BERRY_BUSH = {
  name: 'berry_bush',
  isRestless: (world, pos) => ageAt(world, pos) < RIPE,
  randomTick(world, pos) {
    const lit = world.level.brightness(beside(pos, 'up'), 0) >= GROWING_LIGHT
    if (lit && world.random.chance(GROWTH_CHANCE)) setAge(world, pos, ageAt(world, pos) + 1)
  },
  fertilise: (world, pos) => ageAt(world, pos) < RIPE && setAge(world, pos, ageAt(world, pos) + 1),
}

/** Bone meal goes to a bush that can still grow. @param {string} block @param {string} item @param {Player} player @param {Pos} pos */
const hasBerries = (block, item, { world }, pos) =>
  block === 'sweet_berry_bush' && ageAt(world, pos) >= (item === 'bone_meal' ? RIPE : BEARING)

/** @param {Player} player @param {Pos} pos */
function pickBerries(player, pos) {
  const { world } = player
  const count = world.random.between(1, 2) + Number(ageAt(world, pos) === RIPE)
  if (world.rules.doTileDrops) popItem(world, pos, stackOf('sweet_berries', count))
  setAge(world, pos, PICKED)
  player.record('picked', { pos: listOf(pos), block: 'sweet_berry_bush' })
}

module.exports = { BERRY_BUSH, hasBerries, pickBerries }
