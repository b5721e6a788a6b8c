// Arrows and tridents. A server tells where one starts and how fast, and then nothing for a second, so its flight is
// worked out here.
const { FIRST_HOTBAR } = require('./slots')

/** @import { Entity } from 'prismarine-entity' */
/** @import { Body } from '../body' */
/** @import { Point } from './terrain' */

const MISSILE = /^(arrow|spectral_arrow|trident)$/
const DRAG = 0.99
const GRAVITY = 0.05
const LONGEST_FLIGHT = 100
/** One that would pass this near the chest is taken to hit, since the bot moves meanwhile. */
const NEAR_MISS = 2
/** An arrow starts this near its archer's eyes. */
const AT_THE_EYES = 0.5

/** Those that the bot shot, and may have back. @type {WeakSet<Entity>} */
const ownArrows = new WeakSet()

/** Where an arrow is, in `steps` even steps for each tick. @param {Point} from @param {Point} velocity @param {number} steps */
function* flight(from, velocity, steps) {
  let { x, y, z } = from
  let { x: vx, y: vy, z: vz } = velocity
  for (let tick = 0; tick < LONGEST_FLIGHT; tick++) {
    for (let step = 1; step <= steps; step++) {
      ;[x, y, z] = [x + vx / steps, y + vy / steps, z + vz / steps]
      yield { x, y, z, ticks: tick + step / steps }
    }
    ;[vx, vy, vz] = [vx * DRAG, vy * DRAG - GRAVITY, vz * DRAG]
  }
}

class Shots {
  /** Each with the tick at which it will arrive. @type {{from: Point, due: number}[]} */
  #incoming = []
  /** The last arrow that the bot shot. */
  latest = -1
  /** The bot has let go of its bowstring, and the server has yet to show the arrow. */
  awaited = false

  /** Call it once Mineflayer's plugins have loaded. @param {Body} body */
  constructor(body) {
    this.body = body
    const { bot, client, slots } = body
    client.on('spawn_entity', ({ entityId, objectData, velocity }) => {
      const entity = bot.entities[entityId]
      if (!MISSILE.test(entity?.name ?? '')) return
      const held = slots.inventory[FIRST_HOTBAR + slots.hand]
      const eyes = bot.entity.position.offset(0, 1.62, 0)
      // Not every server says whose an arrow is.
      const fromTheBow = !objectData && this.awaited && entity.position.distanceTo(eyes) < AT_THE_EYES
      if (objectData !== bot.entity.id && !fromTheBow) return this.#watch(entity.position.clone(), velocity)
      this.latest = entityId
      this.awaited = false
      const endless = held?.enchantments?.some(([name]) => name === 'infinity')
      if (entity.name === 'arrow' && !endless && bot.game.gameMode !== 'creative') ownArrows.add(entity)
    })
  }

  /** @param {Point} from @param {Point} velocity In 8,000ths. */
  #watch(from, { x, y, z }) {
    const { bot, terrain, tick } = this.body
    const chest = bot.entity.position.offset(0, 1, 0)
    for (const at of flight(from, { x: x / 8000, y: y / 8000, z: z / 8000 }, 3)) {
      if (terrain.at(Math.floor(at.x), Math.floor(at.y), Math.floor(at.z)).full) return
      if (Math.hypot(at.x - chest.x, at.y - chest.y, at.z - chest.z) > NEAR_MISS) continue
      this.#incoming = [...this.incoming, { from, due: tick + at.ticks }]
      return
    }
  }

  /** Those that may yet hit the bot. */
  get incoming() {
    const { tick, roundTrips } = this.body
    return this.#incoming.filter(({ due }) => tick <= due + 3 + roundTrips.lag)
  }
}

module.exports = { DRAG, GRAVITY, Shots, flight, ownArrows }
