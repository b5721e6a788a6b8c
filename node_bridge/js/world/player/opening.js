const { Furnace } = require('../blocks/furnace')
const { isChest, partnerSide } = require('../blocks/joints')
const { beside, keyOf } = require('../space')
const { ChestWindow } = require('../windows/chest')
const { TableWindow } = require('../windows/crafting')
const { FurnaceWindow } = require('../windows/furnace')

/** @import { Container } from '../blocks/container' */
/** @import { Pos } from '../space' */
/** @import { Player } from './player' */

/** A block on either half of a double chest holds the lid down, as does one in front of a shulker box. @param {Player} player @param {Container} clicked */
function openChest(player, clicked) {
  const { level, states } = player.world
  const state = level.get(clicked.pos)
  const side = partnerSide(states, state)
  const other = side && level.containers.get(keyOf(beside(clicked.pos, side)))
  const halves = other && other.kind === clicked.kind ? [clicked, other] : [clicked]
  if (states.get(state, 'type') === 'left') halves.reverse()
  const blocked = isChest(clicked.kind) && halves.some(({ pos }) => states.isOpaque(level.get(beside(pos, 'up'))))
  const lid = clicked.kind.endsWith('shulker_box') && beside(clicked.pos, states.get(state, 'facing'))
  if (blocked || (lid && states.isOpaque(level.get(lid)))) player.refuse('open', 'blocked')
  else player.openWindow((id) => new ChestWindow(player, id, halves))
}

/** @param {Player} player @param {Pos} pos */
function openContainer(player, pos) {
  const container = player.world.level.containers.get(keyOf(pos))
  if (container instanceof Furnace) player.openWindow((id) => new FurnaceWindow(player, id, container))
  else if (container?.slots.length) openChest(player, container)
}

/** @param {Player} player @param {Pos} pos */
const openTable = (player, pos) => player.openWindow((id) => new TableWindow(player, id, pos))

module.exports = { openContainer, openTable }
