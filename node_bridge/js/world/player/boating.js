// Setting a boat down, and riding in it. The rider's client moves the boat, and the server checks each move.
const { Boat } = require('../entities/boat')
const { isClear, obstaclesIn, sweep } = require('../entities/collision')
const { Living } = require('../entities/living')
const { translate } = require('../net/text')
const { cellOf, distance, grown, listOf, shifted } = require('../space')
const { lookedAt } = require('./bucket')
const { wrapDegrees } = require('./movement')

/** @import { Saved } from '../entities/entity' */
/** @import { Pos } from '../space' */
/** @import { Player } from './player' */

const MAX_SQUARED_STRIDE = 100
const MAX_SQUARED_ERROR = 0.0625
/** A move is tested with a box that is this much smaller. */
const SLACK = 0.0625
const HOVER_TICKS = 80
/** After getting out, before getting in again. */
const BOARDING_TICKS = 60

/** It is set on the very point that the player looks at. @param {Player} player @param {number} slot */
function launchBoat(player, slot) {
  const { world, inventory, eyes } = player
  const item = inventory.slots[slot]?.name ?? ''
  const hit = lookedAt(player, true)
  if (!hit) return player.refuse('use_item', 'out_of_reach')
  const [yaw, pitch] = [player.yaw, player.pitch].map((degrees) => (degrees * Math.PI) / 180)
  const level = hit.far * Math.cos(pitch)
  const boat = new Boat(world, item)
  boat.yaw = player.yaw
  boat.moveTo(eyes.x - Math.sin(yaw) * level, eyes.y - Math.sin(pitch) * hit.far, eyes.z + Math.cos(yaw) * level)
  if (!isClear(world, boat.box)) return player.refuse('use_item', 'block_in_the_way')
  const bodies = world.level.entitiesIn(boat.box).filter((other) => other instanceof Living || other instanceof Boat)
  if (bodies.some((other) => !other.hidden)) return player.refuse('use_item', 'body_in_the_way')
  boat.spawn(boat)
  if (!player.creative) inventory.shrink(slot)
  player.record('used', { item, entity: boat.id })
}

/** On firm ground on the side that the rider faces, or else on top of the boat. @param {Player} player @param {Boat} boat @returns {Pos} */
function wayOut({ world, yaw, width, height }, boat) {
  const [dx, dz] = [-Math.sin((yaw * Math.PI) / 180), Math.cos((yaw * Math.PI) / 180)]
  const reach = (boat.width * Math.SQRT2 + width) / 2 / Math.max(Math.abs(dx), Math.abs(dz))
  const [x, z, top] = [boat.x + dx * reach, boat.z + dz * reach, boat.y + boat.height]
  const cell = cellOf({ x, y: top, z })
  if (world.level.fluidAt(cell.x, cell.y - 1, cell.z)?.kind !== 'water') {
    for (const level of [cell.y, cell.y - 1]) {
      const floors = obstaclesIn(world, [cell.x, level - 0.01, cell.z, cell.x + 1, level + 1, cell.z + 1])
      const y = Math.max(...floors.map((floor) => floor[4]))
      const body = [x - width / 2, y, z - width / 2, x + width / 2, y + height, z + width / 2]
      if (y >= level && y < level + 1 && isClear(world, body)) return { x, y, z }
    }
  }
  return { x: boat.x, y: top, z: boat.z }
}

class Seat {
  /** @type {Boat | null} */
  boat = null
  /** @type {Pos} */
  #tickStart = { x: 0, y: 0, z: 0 }
  #hovering = false
  #hoverTicks = 0
  #mayBoardAt = 0

  /** @param {Player} player */
  constructor(player) {
    this.player = player
  }

  /** @param {Boat} boat */
  take(boat) {
    const { player } = this
    if (player.sneaking || player.ticks < this.#mayBoardAt) return player.refuse('interact', 'not_boarding')
    if (boat.rider || this.boat) return player.refuse('interact', 'occupied')
    this.boat = boat
    this.#tickStart = { x: boat.x, y: boat.y, z: boat.z }
    this.#hovering = false
    this.#follow(boat)
    player.movement.sendPosition()
    boat.carry(player)
    player.record('boarded', { entity: boat.id, pos: listOf(cellOf(boat)) })
  }

  /** Leaves the player where it is. */
  vacate() {
    const { boat, player } = this
    if (!boat) return
    this.boat = null
    this.#mayBoardAt = player.ticks + BOARDING_TICKS
    boat.carry(null)
  }

  tick() {
    const { boat, player } = this
    if (!boat) return
    if (player.sneaking || !boat.alive || player.bed || player.spectator) {
      if (player.bed) this.vacate()
      else player.teleport(wayOut(player, boat))
      player.record('disembarked', { entity: boat.id, pos: listOf(cellOf(player)) })
      return
    }
    this.#tickStart = { x: boat.x, y: boat.y, z: boat.z }
    this.#hoverTicks = this.#hovering ? this.#hoverTicks + 1 : 0
    if (this.#hoverTicks > HOVER_TICKS) player.connection.kick(translate('multiplayer.disconnect.flying'))
  }

  /** @param {Pos & { yaw: number, pitch: number, onGround: boolean }} packet */
  move({ x, y, z, yaw, pitch, onGround }) {
    const { boat, player } = this
    if (!Number.isFinite(x + y + z + yaw + pitch)) {
      return player.connection.kick(translate('multiplayer.disconnect.invalid_vehicle_movement'))
    }
    if (!boat || !player.loaded || player.movement.awaitingTeleport) return
    const { world } = player
    if (distance({ x, y, z }, this.#tickStart) ** 2 > MAX_SQUARED_STRIDE) return this.#sendBack(boat, 'too_fast')
    const delta = { x: x - boat.x, y: y - boat.y, z: z - boat.z }
    const reached = sweep(world, boat, delta, 0)
    const wrong = (delta.x - reached.x) ** 2 + (delta.z - reached.z) ** 2 > MAX_SQUARED_ERROR
    const hull = grown(boat.box, -SLACK)
    if (isClear(world, hull) && (wrong || !isClear(world, shifted(hull, delta))))
      return this.#sendBack(boat, 'into_block')

    boat.moveTo(x, y, z)
    Object.assign(boat, { yaw: wrapDegrees(yaw), onGround })
    boat.surroundings.look()
    const borne = boat.surroundings.water > 0 || !isClear(world, shifted(boat.box, { x: 0, y: -0.55, z: 0 }))
    this.#hovering = delta.y >= -0.03125 && !borne
    this.#follow(boat)
  }

  /** @param {Boat} boat */
  #follow({ seat }) {
    this.player.moveTo(seat.x, seat.y, seat.z)
    Object.assign(this.player, { onGround: false, fallDistance: 0 })
  }

  /** @param {Boat} boat @param {string} why */
  #sendBack({ x, y, z, yaw, pitch }, why) {
    this.player.refuse('row', why)
    this.player.send('vehicle_move', { x, y, z, yaw, pitch })
  }

  /** The boat leaves the world with its rider, and comes back at the next login. @param {Saved} saved */
  resume(saved) {
    const boat = new Boat(this.player.world, saved.type)
    boat.restore(saved)
    boat.spawn(boat)
    this.take(boat)
  }
}

module.exports = { Seat, launchBoat }
