const { MIN_Y } = require('../space')
const { stackOf } = require('../stack')
const { Entity } = require('./entity')
const { DroppedItem } = require('./item')

/** @import { Player } from '../player/player' */
/** @import { World } from '../world' */

const WIDTH = 1.375
const HEIGHT = 0.5625
const GRAVITY = 0.04
/** It floats with this share of its height under water. */
const DRAUGHT = 0.65
const BREAKS_ABOVE = 40
const TRACKING_INTERVAL = 3
/** A player's feet are this far under the seat. */
const LEGS = 0.6

/** Of an item or an entity. Those with a chest are not in this world. @param {string} name */
const isBoat = (name) => /(?<!_chest)_(boat|raft)$/.test(name)

/** A boat with one seat. The server moves it only while it is empty. */
class Boat extends Entity {
  /** @type {Player | null} */
  rider = null
  /** Ten for each point of a blow, less one a tick. */
  #damage = 0

  /** @param {World} world @param {string} type */
  constructor(world, type) {
    super(world, type, WIDTH, HEIGHT)
  }

  /** Where the rider's feet are. */
  get seat() {
    const share = this.type.endsWith('_raft') ? 8 / 9 : 1 / 3
    return { x: this.x, y: this.y + HEIGHT * share - LEGS, z: this.z }
  }

  /** A boat is saved with its rider. @param {Player | null} rider */
  carry(rider) {
    this.rider = rider
    this.saved = !rider
    this.resting = false
    this.velocity = { x: 0, y: 0, z: 0 }
    this.tellOthers('set_passengers', { entityId: this.id, passengers: rider ? [rider.id] : [] })
  }

  /** @param {Player[]} viewers */
  showTo(viewers) {
    if (!super.showTo(viewers)) return false
    if (this.rider) this.world.broadcast('set_passengers', { entityId: this.id, passengers: [this.rider.id] }, viewers)
    return true
  }

  tick() {
    super.tick()
    if (this.#damage > 0) this.#damage--
    if (!this.rider && !this.resting) this.#float()
    if (this.y < MIN_Y - 64 || this.surroundings.lava > 0) this.remove()
    else this.track(TRACKING_INTERVAL)
  }

  #float() {
    const { velocity, surroundings } = this
    surroundings.look()
    const sunk = surroundings.water > HEIGHT
    const friction = sunk ? 0.45 : this.onGround && surroundings.water === 0 ? 0.6 : 0.9
    velocity.x = (velocity.x + surroundings.driftX) * friction
    velocity.z = (velocity.z + surroundings.driftZ) * friction
    velocity.y -= GRAVITY
    const lift = sunk ? 0.01 : surroundings.water / HEIGHT
    if (lift > 0) velocity.y = (velocity.y + (lift * GRAVITY) / DRAUGHT) * 0.75
    this.advance(0)
    this.resting = this.onGround && surroundings.water === 0 && Math.hypot(velocity.x, velocity.z) < 1e-4
  }

  /** @param {Player} player @param {number} blow */
  struckBy(player, blow) {
    this.#damage += 10 * blow
    if (this.#damage <= BREAKS_ABOVE && !player.creative) return
    player.record('broke_boat', { item: this.type, entity: this.id })
    this.remove()
    if (!player.creative) new DroppedItem(this.world, stackOf(this.type)).spawn(this)
  }
}

module.exports = { Boat, isBoat }
