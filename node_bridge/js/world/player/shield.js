const { BYPASSES_ARMOUR } = require('../entities/armour')
const { wearTool } = require('./hands')

/** @import { Entity } from '../entities/entity' */
/** @import { Player } from './player' */

const DELAY_TICKS = 5
const DURABILITY = 336
/** A lighter blow does not wear it. */
const WEARING_BLOW = 3
const DISABLED_TICKS = 100

/** @param {Player} player @param {number} slot */
function raiseShield(player, slot) {
  if (player.ticks < player.shieldDisabledUntil) player.refuse('use_item', 'cooldown')
  else player.wielding.start(slot)
}

/**
 * Stops all of a blow from the half that the player faces, whatever the pitch. An axe then knocks the shield aside.
 * @param {Player} player @param {string} cause @param {number} amount
 * @param {Entity & { weapon?: string | null }} [source] The missile, or else the attacker.
 * @returns {boolean} Whether it did.
 */
function blockWithShield(player, cause, amount, source) {
  const { use } = player.wielding
  if (use?.item !== 'shield' || use.ticks < DELAY_TICKS || !source || BYPASSES_ARMOUR.has(cause)) return false
  const yaw = (player.yaw * Math.PI) / 180
  if ((source.z - player.z) * Math.cos(yaw) - (source.x - player.x) * Math.sin(yaw) <= 0) return false
  player.record('blocked', { cause, amount })
  if (amount >= WEARING_BLOW) wearTool(player, use.slot, 1 + Math.floor(amount), DURABILITY)
  const weapon = source.type === 'player' ? /** @type {Player} */ (source).inventory.held?.name : source.weapon
  if (weapon?.endsWith('_axe')) {
    player.shieldDisabledUntil = player.ticks + DISABLED_TICKS
    player.send('set_cooldown', { cooldownGroup: 'minecraft:shield', cooldownTicks: DISABLED_TICKS })
    player.wielding.stop()
  }
  player.wielding.stopUnlessHeld()
  return true
}

module.exports = { blockWithShield, raiseShield }
