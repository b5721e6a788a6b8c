const { isClear, obstaclesIn, sweep } = require('../entities/collision')
const { fall } = require('../entities/falls')
const { translate } = require('../net/text')
const { distance, grown, overlap, shifted } = require('../space')

/** @import { Pos } from '../space' */
/** @import { Player } from './player' */

/** @typedef {Partial<Pos> & { yaw?: number, pitch?: number, flags: { onGround: boolean } }} MovePacket */

const MAX_SQUARED_STRIDE = 100
const MAX_SQUARED_ERROR = 0.0625
const STEP = 0.6
const HOVER_TICKS = 80
const TELEPORT_RESEND_TICKS = 20
const WORLD_EDGE = 3e7

/** @param {number} degrees @returns {number} From -180 up to 180. */
const wrapDegrees = (degrees) => ((((degrees + 180) % 360) + 360) % 360) - 180

/** The client moves itself; the server checks each move and sends it back if it was impossible. */
class Movement {
  /** How far it went in the last tick, which an arrow takes with it. @type {Pos} */
  stride = { x: 0, y: 0, z: 0 }
  #teleportId = 0
  /** Ticks since a teleport that the client has yet to confirm. @type {number | null} */
  #unconfirmedFor = null
  /** @type {Pos} */
  #tickStart = { x: 0, y: 0, z: 0 }
  #movesThisTick = 0
  #hovering = false
  #hoverTicks = 0

  /** @param {Player} player */
  constructor(player) {
    this.player = player
  }

  get awaitingTeleport() {
    return this.#unconfirmedFor !== null
  }

  /** Puts the client where the server has the player. */
  sendPosition() {
    const { x, y, z, yaw, pitch } = this.player
    this.#unconfirmedFor = 0
    this.#tickStart = { x, y, z }
    this.#hovering = false
    const teleportId = ++this.#teleportId
    this.player.send('position', { teleportId, x, y, z, dx: 0, dy: 0, dz: 0, yaw, pitch, flags: {} })
  }

  /** @param {number} id */
  confirmTeleport(id) {
    if (id !== this.#teleportId) return
    if (!this.awaitingTeleport) this.player.connection.kick(translate('multiplayer.disconnect.invalid_player_movement'))
    this.#unconfirmedFor = null
  }

  tick() {
    const { player } = this
    const from = this.#tickStart
    this.stride = { x: player.x - from.x, y: player.y - from.y, z: player.z - from.z }
    this.#tickStart = { x: player.x, y: player.y, z: player.z }
    this.#movesThisTick = 0
    // The client carries out knockback; the server's copy only fades.
    player.velocity.x *= 0.546
    player.velocity.y = 0
    player.velocity.z *= 0.546
    if (this.#unconfirmedFor !== null) this.#unconfirmedFor++
    this.#hoverTicks = this.#hovering && !player.bed && !player.invulnerable ? this.#hoverTicks + 1 : 0
    if (this.#hoverTicks > HOVER_TICKS) player.connection.kick(translate('multiplayer.disconnect.flying'))
  }

  /** @param {MovePacket} packet */
  handle(packet) {
    const { player } = this
    const { x = player.x, y = player.y, z = player.z, yaw = player.yaw, pitch = player.pitch } = packet
    if (!Number.isFinite(x + y + z + yaw + pitch) || Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > WORLD_EDGE) {
      return player.connection.kick(translate('multiplayer.disconnect.invalid_player_movement'))
    }
    if (!player.loaded || !player.alive) return
    if (this.#unconfirmedFor !== null) {
      if (this.#unconfirmedFor > TELEPORT_RESEND_TICKS) this.sendPosition()
      return
    }
    player.yaw = wrapDegrees(yaw)
    player.pitch = Math.max(-90, Math.min(90, pitch))
    if (player.seat.boat) return

    const stride = distance({ x, y, z }, this.#tickStart) ** 2
    if (player.bed) {
      if (stride > 1) this.sendPosition()
      return
    }
    const moves = ++this.#movesThisTick > 5 ? 1 : this.#movesThisTick
    const delta = { x: x - player.x, y: y - player.y, z: z - player.z }
    const speed = player.velocity.x ** 2 + player.velocity.y ** 2 + player.velocity.z ** 2
    if (stride - speed > MAX_SQUARED_STRIDE * moves) return this.#sendBack('too_fast')
    if (!player.spectator && !this.#isPossible(delta)) return this.#sendBack('into_block')

    const { onGround } = packet.flags
    if (player.onGround && !onGround && delta.y > 0) player.exhaust(player.sprinting ? 0.2 : 0.05)
    const perBlock = player.surroundings.water > 0 ? 0.01 : onGround && player.sprinting ? 0.1 : 0
    player.exhaust((perBlock * Math.round(Math.hypot(delta.x, delta.z) * 100)) / 100)
    player.moveTo(x, y, z)
    player.onGround = onGround
    this.#hovering = delta.y >= -0.03125 && player.effects.level('levitation') === 0 && this.#onlyAirAround()
    if (!player.spectator) fall(player, delta.y)
  }

  /** @param {string} why */
  #sendBack(why) {
    this.player.refuse('move', why)
    this.sendPosition()
  }

  /** @param {Pos} delta */
  #isPossible(delta) {
    if (delta.x === 0 && delta.y === 0 && delta.z === 0) return true
    const { world, box } = this.player
    // Vanilla forgives any vertical difference, and lets a player who is already inside a block move out of it.
    const reached = sweep(world, this.player, delta, STEP)
    const error = (delta.x - reached.x) ** 2 + (delta.z - reached.z) ** 2
    if (error > MAX_SQUARED_ERROR && isClear(world, box)) return false
    const before = grown(box, -1e-5)
    return obstaclesIn(world, shifted(before, delta), this.player).every((obstacle) => overlap(obstacle, before))
  }

  #onlyAirAround() {
    const box = grown(this.player.box, 0.0625)
    for (let y = Math.floor(box[1] - 0.55); y <= box[4]; y++) {
      for (let x = Math.floor(box[0]); x <= box[3]; x++) {
        for (let z = Math.floor(box[2]); z <= box[5]; z++)
          if (this.player.world.level.stateAt(x, y, z) !== 0) return false
      }
    }
    return true
  }
}

module.exports = { Movement, wrapDegrees }
