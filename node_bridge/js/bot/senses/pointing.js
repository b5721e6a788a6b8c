// What another player is looking at, by the head's yaw and pitch as the server sends them.
const { describe } = require('./scan')
const { isDead, size } = require('./snapshot')

/** @import { Body } from '../body' */
/** @import { Cell } from './scan' */
/** @import { Kind, Terrain } from './terrain' */

const FARTHEST = 64
const [EYES, CROUCHING_EYES] = [1.62, 1.27]
/** Angles come as bytes, rounded down, so the true one is half a step further on average. */
const STEP = Math.PI / 128
/** A creature counts as this much larger, since it moves on while the line is typed. */
const MARGIN = 0.3
const LOOKED_THROUGH = /^((cave_|void_)?air|water|bubble_column|light|(short|tall)_(dry_)?grass|(large_)?fern)$/
const FLAT = /^(snow|redstone_wire|tripwire|leaf_litter|pink_petals|wildflowers)$|rail$|_pressure_plate$/
/** The game's data has no outlines, so what nothing collides with gets a rough one. */
const [SHEET, SPRIG, WHOLE] = [[[0, 0, 0, 1, 0.125, 1]], [[0.2, 0, 0.2, 0.8, 0.9, 0.8]], [[0, 0, 0, 1, 1, 1]]]

/** @param {Kind} kind */
function outlineOf({ name, full, boxes }) {
  if (LOOKED_THROUGH.test(name)) return []
  if (full || /_fence_gate$|^(lava|powder_snow)$/.test(name)) return WHOLE
  return boxes.length > 0 ? boxes : FLAT.test(name) ? SHEET : SPRIG
}

/** How far along a ray a box begins, and across which axis. @param {number[]} box @param {number[]} from @param {number[]} along */
function entry(box, from, along) {
  let [far, last, axis] = [0, FARTHEST, 1]
  for (let each = 0; each < 3; each++) {
    const ends = [box[each], box[each + 3]].map((end) => (end - from[each]) / along[each])
    if (Math.min(...ends) > far) [far, axis] = [Math.min(...ends), each]
    last = Math.min(last, Math.max(...ends))
  }
  return far < last ? { far, axis } : null
}

/** @param {Terrain} terrain @param {number[]} eyes @param {number[]} along */
function firstBlock(terrain, eyes, along) {
  const cell = /** @type {Cell} */ (eyes.map(Math.floor))
  const border = along.map((part, axis) => Math.abs((cell[axis] + Number(part > 0) - eyes[axis]) / part))
  while (terrain.stateAt(...cell) >= 0) {
    const kind = terrain.at(...cell)
    const from = eyes.map((value, axis) => value - cell[axis])
    const [hit] = outlineOf(kind)
      .flatMap((box) => entry(box, from, along) ?? [])
      .sort((a, b) => a.far - b.far)
    if (hit) {
      const face = along.map((part, axis) => (axis === hit.axis ? -Math.sign(part) : 0))
      return { far: hit.far, seen: { cell, block: describe(kind), face } }
    }
    const axis = border.indexOf(Math.min(...border))
    if (border[axis] > FARTHEST) break
    cell[axis] += Math.sign(along[axis])
    border[axis] += 1 / Math.abs(along[axis])
  }
  return null
}

/** Null if that player is out of sight. @param {Body} body @param {{name: string}} query */
function gaze_of({ bot, terrain }, { name }) {
  const player = /** @type {any} */ (bot.players[name]?.entity)
  if (!player || !bot.entities[player.id]) return null
  // A player's head is turned as its body is, until the server says otherwise. Mineflayer's angles run backwards.
  const [yaw, pitch] = [(player.headYaw ?? player.yaw) - STEP / 2, player.pitch - STEP / 2]
  const along = [-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)]
  const eyes = player.position.offset(0, player.crouching ? CROUCHING_EYES : EYES, 0).toArray()
  const block = firstBlock(terrain, eyes, along)
  let [creature, nearest] = [/** @type {number | null} */ (null), block?.far ?? FARTHEST]
  for (const entity of Object.values(bot.entities)) {
    if (entity === player || entity === bot.entity || entity.name === 'item' || isDead(bot, entity)) continue
    const [{ x, y, z }, { width, height }] = [entity.position, size(bot, entity)]
    const half = width / 2 + MARGIN
    const hit = entry([x - half, y, z - half, x + half, y + height + MARGIN, z + half], eyes, along)
    if (hit && hit.far > 0 && hit.far < nearest) [creature, nearest] = [entity.id, hit.far]
  }
  return { eyes, along, far: block?.far ?? FARTHEST, hit: block?.seen ?? null, creature }
}

module.exports = { gaze_of }
