/** @import { Player } from './player' */

const POSES = {
  standing: { id: 0, width: 0.6, height: 1.8, eyes: 1.62 },
  sleeping: { id: 2, width: 0.2, height: 0.2, eyes: 0.2 },
  crouching: { id: 5, width: 0.6, height: 1.5, eyes: 1.27 },
}
const FLAG_SNEAKING = 0x02
const FLAG_SPRINTING = 0x08

/** Gives the player the size and the look of what it is doing. @param {Player} player */
function takePose(player) {
  player.pose = player.bed ? POSES.sleeping : player.sneaking ? POSES.crouching : POSES.standing
  player.resize(player.pose.width, player.pose.height)
  player.setFlag('shared_flags', FLAG_SNEAKING, player.sneaking)
  player.setFlag('shared_flags', FLAG_SPRINTING, player.sprinting)
  player.setMetadata('pose', 'pose', player.pose.id)
}

module.exports = { POSES, takePose }
