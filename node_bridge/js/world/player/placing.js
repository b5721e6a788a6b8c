const { orient } = require('../blocks/orientation')
const { otherHalfSide } = require('../blocks/support')
const { Living } = require('../entities/living')
const { translate } = require('../net/text')
const { beside, grown, listOf, samePos, shifted } = require('../space')

/** @import { Aim } from '../blocks/orientation' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Player } from './player' */

/** The properties that count a heap, of which a sneaking player starts a new one. */
const HEAPS = ['candles', 'pickles', 'eggs', 'flower_amount', 'segment_amount']

/**
 * @param {World} world @param {Pos} pos @param {string} block @param {Aim} click
 * @returns {number | null} What one more of the item makes of the same block in a cell, if it can take it.
 */
function heaped({ level, states }, pos, block, { face, hit, sneaking, pos: clicked }) {
  const state = level.get(pos)
  if (states.name(state) !== block) return null
  const direct = samePos(pos, clicked)
  if (block.endsWith('_slab')) {
    const open = face === 'up' || (face !== 'down' && hit.y - pos.y > 0.5) ? 'bottom' : 'top'
    const type = states.get(state, 'type')
    if (type === 'double' || (direct && type !== open)) return null
    return states.with(state, { type: 'double', waterlogged: 'false' })
  }
  const count = block === 'snow' ? 'layers' : HEAPS.find((name) => states.get(state, name))
  if (!count || (block === 'snow' ? direct && face !== 'up' : sneaking)) return null
  const more = states.with(state, { [count]: String(Number(states.get(state, count)) + 1) })
  return more === state ? null : more
}

/** @param {World} world @param {Pos} pos @param {string} block What would go there. @param {Aim} click */
function isReplaceable(world, pos, block, click) {
  const { level, states, tables } = world
  const state = level.get(pos)
  const name = states.name(state)
  if (name === block) return heaped(world, pos, block, click) !== null
  return tables.blocks[name].replaceable === true && (name !== 'snow' || states.get(state, 'layers') === '1')
}

/** @param {World} world @param {Pos} pos @param {number} state */
function isBodyInTheWay({ level, states }, pos, state) {
  return (
    !states.yielding[state] &&
    states.shapes[state].some((shape) =>
      level.entitiesIn(grown(shifted(shape, pos), -1e-7)).some((entity) => entity instanceof Living && !entity.hidden),
    )
  )
}

/** @param {Player} player @param {number} slot @param {Aim} click Its `pos` is the clicked block. */
function place(player, slot, click) {
  const { world, inventory } = player
  const { level, states } = world
  const block = world.tables.item(inventory.slots[slot]).places
  if (!block) return

  const replacing = isReplaceable(world, click.pos, block, click)
  const pos = replacing ? click.pos : beside(click.pos, click.face)
  const { minY, maxY } = world.dimension
  if (pos.y > maxY) player.tell(translate('build.tooHigh', maxY), true)
  const state = heaped(world, pos, block, click) ?? orient(world, block, { ...click, pos, replacing })
  if (state === null) return player.refuse('place', 'no_support')
  const cells = [{ pos, state }]
  const side = otherHalfSide(states, state)
  if (side) cells.push({ pos: beside(pos, side), state: states.with(state, { part: 'head', half: 'upper' }) })

  if (cells.some((cell) => cell.pos.y < minY || cell.pos.y > maxY)) return player.refuse('place', 'out_of_world')
  if (!cells.every((cell) => isReplaceable(world, cell.pos, block, click)))
    return player.refuse('place', 'not_replaceable')
  if (cells.some((cell) => isBodyInTheWay(world, cell.pos, cell.state)))
    return player.refuse('place', 'body_in_the_way')

  for (const cell of cells) {
    level.set(cell.pos, cell.state)
    player.record('placed', { pos: listOf(cell.pos), block: states.name(cell.state) })
  }
  if (!player.creative) inventory.shrink(slot)
}

module.exports = { place }
