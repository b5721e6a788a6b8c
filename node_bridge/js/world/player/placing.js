const { orient } = require('../blocks/orientation')
const { otherHalfSide } = require('../blocks/support')
const { Living } = require('../entities/living')
const { translate } = require('../net/text')
const { beside, grown, listOf, shifted } = require('../space')

/** @import { Aim } from '../blocks/orientation' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Player } from './player' */

/** @param {World} world @param {Pos} pos @param {string} block What would go there. */
function isReplaceable({ level, states, tables }, pos, block) {
  const state = level.get(pos)
  const name = states.name(state)
  if (name === 'snow' && states.get(state, 'layers') !== '1') return false
  return name !== block && tables.blocks[name].replaceable === true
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

  const pos = isReplaceable(world, click.pos, block) ? click.pos : beside(click.pos, click.face)
  const { minY, maxY } = world.dimension
  if (pos.y > maxY) player.tell(translate('build.tooHigh', maxY), true)
  const state = orient(world, block, { ...click, pos })
  if (state === null) return player.refuse('place', 'no_support')
  const cells = [{ pos, state }]
  const side = otherHalfSide(states, state)
  if (side) cells.push({ pos: beside(pos, side), state: states.with(state, { part: 'head', half: 'upper' }) })

  if (cells.some((cell) => cell.pos.y < minY || cell.pos.y > maxY)) return player.refuse('place', 'out_of_world')
  if (!cells.every((cell) => isReplaceable(world, cell.pos, block))) return player.refuse('place', 'not_replaceable')
  if (cells.some((cell) => isBodyInTheWay(world, cell.pos, cell.state)))
    return player.refuse('place', 'body_in_the_way')

  for (const cell of cells) {
    level.set(cell.pos, cell.state)
    player.record('placed', { pos: listOf(cell.pos), block: states.name(cell.state) })
  }
  if (!player.creative) inventory.shrink(slot)
}

module.exports = { place }
