const { Arrow } = require('../entities/arrow')
const { enchantmentLevel, withCount } = require('../stack')
const { wearTool } = require('./hands')
const { OFF_HAND } = require('./inventory')

/** @import { Player } from './player' */

const ARROWS = /^(spectral_|tipped_)?arrow$/
const FULL_DRAW_TICKS = 20
const LEAST_POWER = 0.1
const FULL_SPEED = 3
const INACCURACY = 1
const DURABILITY = 384

/** The slot that the next arrow comes from: a hand, or else the first that has any. @param {Player} player */
function quiver({ inventory: { slots, selected } }) {
  return [OFF_HAND, selected, ...slots.keys()].find((slot) => ARROWS.test(slots[slot]?.name ?? ''))
}

/** @param {Player} player @param {number} slot */
function drawBow(player, slot) {
  if (quiver(player) === undefined && !player.creative) player.refuse('use_item', 'no_arrows')
  else player.wielding.start(slot, loose)
}

/** @param {Player} player @param {number} slot @param {number} ticks For which it was drawn. */
function loose(player, slot, ticks) {
  const { inventory, world } = player
  const drawn = ticks / FULL_DRAW_TICKS
  const power = Math.min(1, (drawn * drawn + 2 * drawn) / 3)
  const from = quiver(player)
  if (power < LEAST_POWER || (from === undefined && !player.creative)) return

  const arrow = new Arrow(world, player)
  const stack = from === undefined ? null : inventory.slots[from]
  const endless = stack?.name === 'arrow' && enchantmentLevel(inventory.slots[slot], 'infinity') > 0
  if (from !== undefined && stack && !player.creative && !endless) {
    arrow.stack = withCount(stack, 1)
    inventory.shrink(from)
  }
  arrow.critical = power === 1
  const [yaw, pitch] = [player.yaw, player.pitch].map((degrees) => (degrees * Math.PI) / 180)
  const along = { x: -Math.sin(yaw) * Math.cos(pitch), y: -Math.sin(pitch), z: Math.cos(yaw) * Math.cos(pitch) }
  const { x, y, z } = player.movement.stride
  arrow.shoot(player, along, power * FULL_SPEED, INACCURACY, { x, y: player.onGround ? 0 : y, z })
  player.record('shot', { item: stack?.name ?? 'arrow', entity: arrow.id })
  wearTool(player, slot, 1, DURABILITY)
}

module.exports = { drawBow }
