const { wearTool } = require('./hands')

/** @import { Sheep } from '../entities/sheep' */
/** @import { Player } from './player' */

/** @param {Player} player @param {Sheep} sheep @param {number} slot */
function shearSheep(player, sheep, slot) {
  if (!sheep.shear()) return player.refuse('interact', 'no_wool')
  player.record('sheared', { entity: sheep.id })
  wearTool(player, slot, 1)
}

module.exports = { shearSheep }
