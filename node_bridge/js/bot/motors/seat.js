// What the bot rides in. A boat is moved by its rider's client, every tick, whatever job is running.
const { rewrite } = require('../net/quirks')
const { HEIGHT, Hull } = require('./boat-physics')
const { degrees } = require('./wielding')

/** @import { Entity } from 'prismarine-entity' */
/** @import { Body } from '../body' */

/** A player's feet are this far under the seat. */
const LEGS = 0.6

/** @param {Entity} entity */
const isBoat = ({ name }) => /_(boat|raft)$/.test(name ?? '')

class Seat {
  /** Null unless the bot has the oars. @type {Hull | null} */
  hull = null
  /** For the next tick only. @type {import('./boat-physics').Keys} */
  keys = {}
  /** Those that somebody sits in. @type {WeakSet<Entity>} */
  occupied = new WeakSet()
  /** @type {Entity | null} */
  #vehicle = null

  /** @param {Body} body */
  constructor(body) {
    this.body = body
  }

  get vehicle() {
    const vehicle = this.#vehicle
    return vehicle && this.body.bot.entities[vehicle.id] === vehicle ? vehicle : null
  }

  /** Call it once Mineflayer's plugins have loaded. */
  follow() {
    const { body } = this
    const { bot, client } = body
    // Mineflayer stops its physics for a rider, and never notices that one has got out.
    client.removeAllListeners('set_passengers')
    client.on('set_passengers', ({ entityId, passengers }) => {
      const entity = bot.entities[entityId]
      if (!entity) return
      if (passengers.length > 0) this.occupied.add(entity)
      else this.occupied.delete(entity)
      const place = passengers.indexOf(bot.entity.id)
      if (place < 0 && entity !== this.#vehicle) return
      const kept = entity === this.#vehicle && this.hull
      this.#vehicle = place < 0 ? null : entity
      const rows = place === 0 && isBoat(entity)
      this.hull = rows ? kept || new Hull(body.terrain, entity.position.toArray(), degrees(entity).yaw) : null
    })
    client.on('vehicle_move', ({ x, y, z, yaw }) => {
      if (this.hull) Object.assign(this.hull, { position: [x, y, z], yaw, velocity: [0, 0, 0] })
    })
    client.on('respawn', () => {
      this.#vehicle = this.hull = null
    })
    // A rider tells only where it looks.
    for (const name of ['position', 'position_look']) {
      rewrite(body, name, (params, write) => write(this.vehicle ? 'look' : name, params))
    }
  }

  /** One tick in place of the body's own physics. @param {any} state @returns {boolean} False if the bot is on foot. */
  carry(state) {
    const { vehicle, hull } = this
    if (!vehicle) return false
    if (hull) this.#row(hull)
    const [x, y, z] = hull?.position ?? vehicle.position.toArray()
    const seat = isBoat(vehicle) ? HEIGHT * (vehicle.name?.endsWith('_raft') ? 8 / 9 : 1 / 3) : vehicle.height
    state.pos.set(x, y + seat - LEGS, z)
    state.vel.set(0, 0, 0)
    Object.assign(state, { onGround: false, isInWater: false, isCollidedHorizontally: false })
    return true
  }

  /** @param {Hull} hull */
  #row(hull) {
    const { client } = this.body
    const { keys } = this
    this.keys = {}
    hull.tick(keys)
    const { forward = false, left = false, right = false } = keys
    client.write('steer_boat', { leftPaddle: forward || right, rightPaddle: forward || left })
    const [x, y, z] = hull.position
    client.write('vehicle_move', { x, y, z, yaw: hull.yaw, pitch: 0, onGround: hull.onGround })
  }
}

module.exports = { Seat, isBoat }
