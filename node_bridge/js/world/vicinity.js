// What threatens or surrounds a player, and what is in a cell, for the audit.
const { Hunter } = require('./entities/hunter')
const { Mob } = require('./entities/mob')
const { Monster } = require('./entities/monsters/monster')
const { cellOf, keyOf, listOf } = require('./space')

/** @import { Pos } from './space' */
/** @import { World } from './world' */

/** @typedef {{ fits: boolean, items: Record<string, number> }} BlockDetail Whether it has a state, and what it holds. */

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
    mobs.push({ id: mob.id, kind: mob.type, position: listOf(mob), watching: hostile && mob.alive && mob.sees(player) })
  }
  const breathless = player.smothered || world.level.nameAt(cellOf(player.eyes)) === 'water'
  return { mobs, burning: player.fireTicks > 0, breathless }
}

/** @param {World} world @param {Pos} pos @param {Record<string, string>} state @returns {BlockDetail} */
function blockDetail({ level, states }, pos, state) {
  /** @type {Record<string, number>} */
  const items = {}
  for (const stack of level.containers.get(keyOf(pos))?.slots ?? []) {
    if (stack) items[stack.name] = (items[stack.name] ?? 0) + stack.count
  }
  return { fits: states.matches(level.get(pos), state), items }
}

module.exports = { blockDetail, vicinity }
