const { DroppedItem } = require('../entities/item')
const { STEPS, facingOf, opposite } = require('../space')
const { stackOf } = require('../stack')
const { wearTool } = require('./hands')

/** @import { Aim } from '../blocks/orientation' */
/** @import { Sheep } from '../entities/sheep' */
/** @import { Pos } from '../space' */
/** @import { Player } from './player' */

const SEEDS = 4

/** @param {Player} player @param {Sheep} sheep @param {number} slot */
function shearSheep(player, sheep, slot) {
  if (!sheep.shear()) return player.refuse('interact', 'no_wool')
  player.record('sheared', { entity: sheep.id })
  wearTool(player, slot, 1)
}

/** The face is cut into the side that was clicked, and the seeds fall out of it. @param {Player} player @param {Pos} pos @param {number} slot @param {Aim} click */
function carve(player, pos, slot, { face, yaw }) {
  const { world } = player
  const facing = STEPS[face][1] ? opposite(facingOf(yaw)) : face
  const [dx, , dz] = STEPS[facing]
  world.level.set(pos, world.states.id('carved_pumpkin', { facing }))
  const seeds = new DroppedItem(world, stackOf('pumpkin_seeds', SEEDS))
  seeds.velocity = { x: 0.05 * dx, y: 0.05, z: 0.05 * dz }
  seeds.spawn({ x: pos.x + 0.5 + 0.65 * dx, y: pos.y + 0.1, z: pos.z + 0.5 + 0.65 * dz })
  wearTool(player, slot, 1)
}

module.exports = { carve, shearSheep }
