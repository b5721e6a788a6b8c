// What threatens or surrounds a player, for the audit.
const { Hunter } = require('./entities/hunter')
const { Mob } = require('./entities/mob')
const { Monster } = require('./entities/monsters/monster')
const { cellOf } = require('./space')

/** @import { World } from './world' */

/**
 * @typedef {object} Vicinity
 * @property {{ id: number, kind: string, position: number[], watching: boolean }[]} mobs `watching` is a monster, or an angry mob, with the player in sight.
 * @property {boolean} burning
 * @property {boolean} breathless The eyes are in water or in a block.
 */

/** @param {World} server @param {string} name @param {number} radius @returns {Vicinity | null} */
function vicinity(server, name, radius) {
  const player = server.playerNamed(name)
  if (!player) return null
  const { world } = player
  const mobs = []
  for (const mob of world.entities.values()) {
    if (!(mob instanceof Mob) || Math.hypot(mob.x - player.x, mob.y - player.y, mob.z - player.z) > radius) continue
    const hostile = mob instanceof Hunter && ((mob instanceof Monster && !mob.neutral) || mob.target === player)
    mobs.push({
      id: mob.id,
      kind: mob.type,
      position: [mob.x, mob.y, mob.z],
      watching: hostile && mob.alive && mob.sees(player),
    })
  }
  const breathless = player.smothered || world.level.nameAt(cellOf(player.eyes)) === 'water'
  return { mobs, burning: player.fireTicks > 0, breathless }
}

module.exports = { vicinity }
