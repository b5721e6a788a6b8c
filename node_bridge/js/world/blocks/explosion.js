const { keyOf } = require('../space')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

const STEP = 0.3
const LOSS_PER_STEP = 0.225

/** Unit vectors to the outer points of a 16 by 16 by 16 grid. */
const RAYS = Array.from({ length: 4096 }, (_, i) => [i >> 8, (i >> 4) & 15, i & 15])
  .filter((point) => point.some((index) => index === 0 || index === 15))
  .map((point) => point.map((index) => index / 7.5 - 1))
  .map((ray) => ray.map((part) => part / Math.hypot(...ray)))

/**
 * Blows blocks away. Each drops its loot with a chance of one in `power`.
 * @param {World} world @param {Pos} centre @param {number} power @returns {Pos[]} The cells that were hit.
 */
function explodeBlocks({ level, states, random }, centre, power) {
  /** @type {Map<string, Pos>} */
  const hit = new Map()
  for (const [dx, dy, dz] of RAYS) {
    let strength = power * (0.7 + random.next() * 0.6)
    for (let far = 0; strength > 0; far += STEP, strength -= LOSS_PER_STEP) {
      const x = Math.floor(centre.x + dx * far)
      const y = Math.floor(centre.y + dy * far)
      const z = Math.floor(centre.z + dz * far)
      const state = level.stateAt(x, y, z)
      if (state === 0) continue
      strength -= (states.traits.resistance[state] + 0.3) * STEP
      if (strength > 0) hit.set(keyOf({ x, y, z }), { x, y, z })
    }
  }
  for (const { x, y, z } of hit.values()) level.destroy(x, y, z, { drops: random.chance(1 / power) })
  return [...hit.values()]
}

module.exports = { explodeBlocks }
