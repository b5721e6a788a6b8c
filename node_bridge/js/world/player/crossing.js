// A player's way from one dimension to another.
const { offset, sheetAt } = require('../blocks/portal')
const { exitNear } = require('../blocks/portal-exit')
const { NETHER, OVERWORLD } = require('../dimensions')
const { cellOf, listOf } = require('../space')
const { sendAbilities, sendPermissions } = require('./game-mode')
const { worldState } = require('./spawn')

/** @import { Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Player } from './player' */

const WAIT_TICKS = 80
/** Taken off the wait for each tick outside the portal. */
const FADE = 4
const COOLDOWN_TICKS = 10
const KEEP_ATTRIBUTES_AND_METADATA = 3
const TRAVEL_SOUND = 1032
const HAIR = 1e-5

/** Moves a player who has been sent `respawn` between the worlds' lists. @param {Player} player @param {World} world @param {Pos} pos */
function rehome(player, world, pos) {
  const from = player.world
  player.eating.stop()
  player.wielding.stop()
  player.seat.vacate()
  player.digging.abort()
  if (player.window !== player.inventoryWindow) player.dismissWindow()
  player.view.clear()
  player.remove()
  from.players.delete(player)
  player.world = world
  player.fallDistance = 0
  world.players.add(player)
  player.spawn(pos)
  player.record('changed_dimension', { from: from.dimension.name, pos: listOf(cellOf(pos)) })
}

/** The packets come in vanilla's order. @param {Player} player @param {World} world Another than its own. @param {Pos} pos */
function changeDimension(player, world, pos) {
  player.send('respawn', { worldState: worldState(player, world), copyMetadata: KEEP_ATTRIBUTES_AND_METADATA })
  player.send('difficulty', world.difficulty)
  sendPermissions(player)
  rehome(player, world, pos)
  player.movement.sendPosition()
  sendAbilities(player)
  world.announceTime([player])
  player.send('spawn_position', { location: world.in(OVERWORLD).level.spawn, angle: 0 })
  world.weather.announce(player)
  player.send('game_state_change', { reason: 'level_chunks_load_start', gameMode: 0 })
  player.inventoryWindow.resend()
  player.send('held_item_slot', { slot: player.inventory.selected })
  player.effects.announce()
  player.view.follow()
  player.experience.announce()
  if (!world.switches.set.silent_crossing) player.resendVitals()
}

/** Any part of the cell counts, not only the sheet. @param {Player} player @returns {Pos | null} */
function portalTouched({ box, world: { level, version } }) {
  const { minStateId, maxStateId } = version.data.blocksByName.nether_portal
  for (let x = Math.floor(box[0] + HAIR); x <= box[3] - HAIR; x++) {
    for (let z = Math.floor(box[2] + HAIR); z <= box[5] - HAIR; z++) {
      for (let y = Math.floor(box[1] + HAIR); y <= box[4] - HAIR; y++) {
        const state = level.stateAt(x, y, z)
        if (state >= minStateId && state <= maxStateId) return { x, y, z }
      }
    }
  }
  return null
}

/** It comes out at the same share of the far sheet's width and height. @param {Player} player @param {Pos} entry */
function goThrough(player, entry) {
  const { world, width, height } = player
  const far = world.in(world.dimension === NETHER ? OVERWORLD : NETHER)
  const scale = world.dimension.scale / far.dimension.scale
  const from = sheetAt(world, entry)
  const to = exitNear(far, cellOf({ x: player.x * scale, y: player.y, z: player.z * scale }), from.axis)
  /** @param {number} part @param {number} whole */
  const share = (part, whole) => (whole > 0 ? Math.max(0, Math.min(1, part / whole)) : 0)
  const along = share(player[from.axis] - from.corner[from.axis] - width / 2, from.width - width)
  const up = share(player.y - from.corner.y, from.height - height)
  const side = from.axis === 'x' ? 'z' : 'x'
  const across = player[side] - from.corner[side]
  const pos = offset(to.corner, to.axis, width / 2 + (to.width - width) * along, (to.height - height) * up, across)
  if (from.axis !== to.axis) player.yaw += 90
  changeDimension(player, far, pos)
  player.send('world_event', { effectId: TRAVEL_SOUND, location: { x: 0, y: 0, z: 0 }, data: 0, global: false })
}

/** How long a player has stood in a portal, and whether it has been out of one since it last came through. */
class PortalWait {
  ticks = 0
  cooldown = 0

  /** @param {Player} player */
  tick(player) {
    if (this.cooldown > 0) this.cooldown--
    const entry = player.spectator || player.bed || player.seat.boat ? null : portalTouched(player)
    if (!entry) {
      this.ticks = Math.max(0, this.ticks - FADE)
    } else if (this.cooldown > 0) {
      this.cooldown = COOLDOWN_TICKS
    } else if (this.ticks++ >= (player.invulnerable ? 0 : WAIT_TICKS)) {
      this.ticks = 0
      this.cooldown = COOLDOWN_TICKS
      goThrough(player, entry)
    }
  }
}

module.exports = { PortalWait, changeDimension, rehome }
