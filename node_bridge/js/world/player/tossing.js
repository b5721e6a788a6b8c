const { DroppedItem } = require('../entities/item')
const { beside, cellOf, MIN_Y } = require('../space')

/** @import { Pos } from '../space' */
/** @import { Stack } from '../stack' */
/** @import { Player } from './player' */

const THROW_DELAY = 40
const THROW_SPEED = 0.3

/** @param {Player} player @param {Stack} stack @param {Pos} velocity @returns {DroppedItem} */
function release(player, stack, velocity) {
  const item = new DroppedItem(player.world, stack, THROW_DELAY)
  const instant = player.world.switches.set.instant_throws
  if (!instant) item.velocity = velocity
  item.spawn(instant ? floorAhead(player) : { ...player.eyes, y: player.eyes.y - 0.3 })
  return item
}

/** @param {Player} player @returns {Pos} */
function floorAhead({ x, y, z, yaw, world: { level, states } }) {
  const angle = (yaw * Math.PI) / 180
  const point = { x: x - 1.5 * Math.sin(angle), y: Math.floor(y) + 1, z: z + 1.5 * Math.cos(angle) }
  while (point.y > MIN_Y && !states.isCube(level.get(beside(cellOf(point), 'down')))) point.y--
  return point
}

/** Throws a stack, already taken from its slot, the way the player looks. @param {Player} player @param {Stack} stack @returns {DroppedItem} */
function toss(player, stack) {
  const { random } = player.world
  const [yaw, pitch] = [(player.yaw * Math.PI) / 180, (player.pitch * Math.PI) / 180]
  const [angle, wobble] = [random.around(Math.PI), random.next() * 0.02]
  const item = release(player, stack, {
    x: -Math.sin(yaw) * Math.cos(pitch) * THROW_SPEED + Math.cos(angle) * wobble,
    y: -Math.sin(pitch) * THROW_SPEED + 0.1 + (random.next() - random.next()) * 0.1,
    z: Math.cos(yaw) * Math.cos(pitch) * THROW_SPEED + Math.sin(angle) * wobble,
  })
  item.thrower = player.name
  player.record('tossed', { item: stack.name, count: stack.count, entity: item.id })
  return item
}

/** Flings a stack in any direction, as at death. @param {Player} player @param {Stack} stack */
function scatter(player, stack) {
  const { random } = player.world
  const [angle, speed] = [random.around(Math.PI), random.next() * 0.5]
  release(player, stack, { x: Math.cos(angle) * speed, y: 0.2, z: Math.sin(angle) * speed })
}

/** @param {Player} player @param {Stack} stack @returns {DroppedItem | null} What did not fit in the inventory. */
function giveOrToss(player, stack) {
  const left = player.inventory.add(stack)
  return left && toss(player, left)
}

module.exports = { giveOrToss, scatter, toss }
