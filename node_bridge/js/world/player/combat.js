const { Boat } = require('../entities/boat')
const { Living } = require('../entities/living')
const { translate } = require('../net/text')
const { distance, distanceToBox, grown } = require('../space')
const { wearTool } = require('./hands')

/** @import { Entity } from '../entities/entity' */
/** @import { Player } from './player' */

const ENTITY_REACH = 6
const FIST = { damage: 1, speed: 4 }
const EXHAUSTION = 0.1
const ANIMATION_CRITICAL = 4

/** @param {Player} player @param {Entity} target @param {string} what @returns {boolean} */
function canTouch(player, target, what) {
  if (distanceToBox(player.eyes, target.box) >= ENTITY_REACH) return player.refuse(what, 'out_of_reach')
  return !player.spectator || player.refuse(what, 'spectator')
}

/** @param {Player} player @param {Entity} target */
function attack(player, target) {
  if (!canTouch(player, target, 'attack')) return
  if (target === player || !(target instanceof Living || target instanceof Boat)) {
    return player.connection.kick(translate('multiplayer.disconnect.invalid_entity_attacked'))
  }
  const { world, inventory } = player
  const { weapon = FIST, tool } = world.tables.item(inventory.held)
  const charge = Math.min(1, ((player.chargeTicks + 0.5) * weapon.speed) / 20)
  player.chargeTicks = 0
  const strong = charge > 0.9
  const critical = strong && player.fallDistance > 0 && !player.onGround && !player.sprinting
  const damage = Math.max(0, weapon.damage + player.effects.might) * (0.2 + 0.8 * charge ** 2) * (critical ? 1.5 : 1)
  if (damage === 0) return player.refuse('attack', 'too_weak')
  if (target instanceof Boat) return target.struckBy(player, damage)
  if (!target.hurt('player_attack', damage, player)) return player.refuse('attack', 'invulnerable')

  const yaw = (player.yaw * Math.PI) / 180
  if (critical) player.tellAll('animation', { entityId: target.id, animation: ANIMATION_CRITICAL })
  if (strong && player.sprinting) {
    target.knockBack(0.5, -Math.sin(yaw), Math.cos(yaw))
    player.sprinting = false
    player.updatePose()
  } else if (strong && player.onGround && tool?.kind === 'sword') {
    sweepAround(player, target)
  }
  if (tool && tool.kind !== 'shears') wearTool(player, inventory.selected, tool.kind === 'sword' ? 1 : 2)
  player.exhaust(EXHAUSTION)
}

/** A full sword swing also grazes whoever stands beside the target, teammates included. @param {Player} player @param {Living} target */
function sweepAround(player, target) {
  for (const other of player.world.level.entitiesIn(grown(target.box, 1, 0.25))) {
    if (other === player || other === target || !(other instanceof Living)) continue
    if (distance(player, other) < 3) other.hurt('player_attack', 1, player)
  }
}

module.exports = { attack, canTouch }
