const { popItem } = require('../entities/item')
const { beside } = require('../space')
const { stackOf } = require('../stack')

/** @import { Player } from '../player/player' */
/** @import { Pos } from '../space' */
/** @import { Behaviour } from './ticks' */

const FULL = 7
const READY = 8
const RIPENING_TICKS = 20

/** The chance that an item adds a layer. Only crops, saplings, leaves and the commonest plants are listed. @type {[RegExp, number][]} */
const CHANCES = [
  [/^(flowering_azalea_leaves|sugar_cane|cactus|vine|tall_grass|melon_slice)$/, 0.5],
  [/_(seeds|sapling|leaves|berries)$|^(short_grass|seagrass|(dried_)?kelp)$/, 0.3],
  [/^(wheat|carrot|potato|beetroot|apple|(carved_)?pumpkin|melon|fern|dandelion|poppy)$/, 0.65],
  [/^(bread|cookie|baked_potato|hay_block)$/, 0.85],
  [/^(cake|pumpkin_pie)$/, 1],
]

/** @param {string} item */
const chanceOf = (item) => CHANCES.find(([items]) => items.test(item))?.[1] ?? 0

/** @param {Player} player @param {Pos} pos */
const layersAt = ({ world: { level, states } }, pos) => Number(states.get(level.get(pos), 'level'))

/** @param {string} block @param {string} item @param {Player} player @param {Pos} pos */
const composts = (block, item, player, pos) =>
  block === 'composter' && (chanceOf(item) > 0 || layersAt(player, pos) === READY)

/** Takes what is in the hand, or gives its bone meal. @param {Player} player @param {Pos} pos @param {number} slot */
function compost(player, pos, slot) {
  const { world, inventory } = player
  const layers = layersAt(player, pos)
  /** @param {number} count */
  const fillTo = (count) => world.level.set(pos, world.states.id('composter', { level: String(count) }))
  if (layers === FULL) return player.refuse('compost', 'full')
  if (layers === READY) {
    popItem(world, beside(pos, 'up'), stackOf('bone_meal'))
    return fillTo(0)
  }
  if (layers === 0 || world.random.chance(chanceOf(inventory.slots[slot]?.name ?? ''))) fillTo(layers + 1)
  if (!player.creative) inventory.shrink(slot)
}

/** @type {Behaviour} */
const COMPOSTER = {
  name: 'composter',
  delay: ({ states }, _pos, state) => (Number(states.get(state, 'level')) === FULL ? RIPENING_TICKS : 0),
  tick({ level, states }, pos, state) {
    if (Number(states.get(state, 'level')) === FULL) level.set(pos, states.with(state, { level: String(READY) }))
  },
}

module.exports = { COMPOSTER, compost, composts }
