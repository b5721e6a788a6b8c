const { opensByHand, toggleDoor } = require('../blocks/door')
const { Furnace } = require('../blocks/furnace')
const { isChest, partnerSide } = require('../blocks/joints')
const { orient } = require('../blocks/orientation')
const { flick, isSwitch } = require('../blocks/power')
const { otherHalfSide } = require('../blocks/support')
const { Living } = require('../entities/living')
const { translate } = require('../net/text')
const { FACES, beside, grown, keyOf, listOf, shifted } = require('../space')
const { ChestWindow } = require('../windows/chest')
const { TableWindow } = require('../windows/crafting')
const { FurnaceWindow } = require('../windows/furnace')
const { OFF_HAND } = require('./inventory')
const { useBed } = require('./sleep')
const { isProtected } = require('./spawn')
const { tend } = require('./tending')

/** @import { Container } from '../blocks/container' */
/** @import { Aim } from '../blocks/orientation' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Player } from './player' */

/**
 * @typedef {object} UsePacket
 * @property {number} hand
 * @property {Pos} location
 * @property {number} direction
 * @property {number} cursorX
 * @property {number} cursorY
 * @property {number} cursorZ
 */

/** A right click on a block: uses it, or else places what is held. @param {Player} player @param {UsePacket} packet */
function useBlock(player, { hand, location, direction, cursorX, cursorY, cursorZ }) {
  const face = FACES[direction]
  if (!face) throw new RangeError(`Unknown block face ${direction}`)
  if (!player.reaches(location)) return player.refuse('place', 'out_of_reach')
  if (![cursorX, cursorY, cursorZ].every((cursor) => Math.abs(cursor - 0.5) < 1.0000001)) {
    return player.refuse('place', 'bad_cursor')
  }

  const { inventory } = player
  const bypass = player.sneaking && (inventory.held || inventory.slots[OFF_HAND])
  if (player.movement.awaitingTeleport) {
    player.refuse('place', 'teleporting')
  } else if (player.spectator) {
    player.refuse('place', 'spectator')
  } else if (isProtected(player, location)) {
    player.refuse('place', 'spawn_protection')
  } else if (bypass || hand !== 0 || !operate(player, location)) {
    const hit = { x: location.x + cursorX, y: location.y + cursorY, z: location.z + cursorZ }
    place(player, inventory.slotOfHand(hand), { pos: location, face, hit, yaw: player.yaw, sneaking: player.sneaking })
  }
  // Success and refusal get the same two replies.
  player.resendBlock(location)
  player.resendBlock(beside(location, face))
}

/** @param {Player} player @param {Pos} pos @returns {boolean} Whether the block is one that answers a click. */
function operate(player, pos) {
  const { world } = player
  const name = world.level.nameAt(pos)
  const container = world.level.containers.get(keyOf(pos))
  if (container instanceof Furnace) {
    player.openWindow((id) => new FurnaceWindow(player, id, container))
  } else if (container) {
    openChest(player, container)
  } else if (name === 'crafting_table') {
    player.openWindow((id) => new TableWindow(player, id, pos))
  } else if (name.endsWith('_bed')) {
    useBed(player, pos)
  } else if (opensByHand(name)) {
    toggleDoor(world, pos, player.yaw)
  } else if (isSwitch(name)) {
    flick(world, pos)
  } else {
    return false
  }
  return true
}

/** A block on either half of a double chest holds the lid down. @param {Player} player @param {Container} clicked */
function openChest(player, clicked) {
  const { level, states } = player.world
  const state = level.get(clicked.pos)
  const side = partnerSide(states, state)
  const other = side && level.containers.get(keyOf(beside(clicked.pos, side)))
  const halves = other && other.kind === clicked.kind ? [clicked, other] : [clicked]
  if (states.get(state, 'type') === 'left') halves.reverse()
  const blocked = isChest(clicked.kind) && halves.some(({ pos }) => states.isOpaque(level.get(beside(pos, 'up'))))
  if (blocked) player.refuse('open', 'blocked')
  else player.openWindow((id) => new ChestWindow(player, id, halves))
}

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
  if (!player.mayBuild) return player.refuse('place', player.gameMode)
  if (!block) return tend(player, slot, click.pos, click.face)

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

module.exports = { useBlock }
