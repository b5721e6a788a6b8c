// The float at the end of a fishing line.
const { cellOf, distance, grown } = require('../space')
const { Entity } = require('./entity')
const { Living } = require('./living')
const { marginOf } = require('./missile')
const { entryInto } = require('./sight')

/** @import { Player } from '../player/player' */

const SIZE = 0.25
const GRAVITY = 0.03
const DRAG = 0.92
const LONGEST_LINE = 32
const GROUNDED_TICKS = 1200
const SCATTER = 0.0103365
const TRACKING_INTERVAL = 5
const OPEN_REACH = 2

class Bobber extends Entity {
  saved = false
  /** @type {Living | null} */
  hooked = null
  /** For so many ticks more, a fish can be pulled in. */
  nibble = 0
  #afloat = false
  /** Until a fish bites. */
  #wait = 0
  #grounded = 0

  /** @param {Player} angler */
  constructor(angler) {
    super(angler.world, 'fishing_bobber', SIZE, SIZE)
    this.angler = angler
    this.objectData = angler.id
  }

  cast() {
    const { angler } = this
    const { random } = this.world
    const [yaw, pitch] = [angler.yaw, angler.pitch].map((degrees) => (degrees * Math.PI) / 180)
    const way = [-Math.sin(yaw), Math.max(-5, Math.min(5, -Math.tan(pitch))), Math.cos(yaw)]
    const speed = 0.6 / Math.hypot(...way) + 0.5
    const [x, y, z] = way.map((part) => part * (speed + (random.next() - random.next()) * SCATTER))
    this.velocity = { x, y, z }
    this.spawn({ x: angler.x + way[0] * 0.3, y: angler.eyes.y, z: angler.z + way[2] * 0.3 })
  }

  tick() {
    super.tick()
    const { angler, world, hooked } = this
    const held = angler.alive && angler.world === world && world.online.has(angler) && holdsRod(angler)
    this.#grounded = this.onGround ? this.#grounded + 1 : 0
    if (!held || distance(this, angler) > LONGEST_LINE || this.#grounded >= GROUNDED_TICKS) return this.remove()
    if (hooked?.chunk) this.moveTo(hooked.x, hooked.y + 0.8 * hooked.height, hooked.z)
    else if (hooked) this.#hook(null)
    else this.#move()
    this.track(TRACKING_INTERVAL)
  }

  #move() {
    const { velocity, world } = this
    const cell = cellOf(this)
    const fluid = world.level.fluidAt(cell.x, cell.y, cell.z)
    const water = fluid?.kind === 'water' ? fluid.height : 0
    if (this.#afloat) {
      const above = this.y + velocity.y - cell.y - water
      velocity.y -= (Math.abs(above) < 0.01 ? above + Math.sign(above) * 0.1 : above) * world.random.next() * 0.2
      velocity.x *= 0.9
      velocity.z *= 0.9
      if (water) this.#awaitFish()
    } else if (water) {
      this.velocity = { x: velocity.x * 0.3, y: velocity.y * 0.2, z: velocity.z * 0.3 }
      this.#afloat = true
      return
    } else if (this.#hook(this.#bodyInTheWay())) {
      return
    }
    if (!water) velocity.y -= GRAVITY
    const stopped = this.advance(0) || this.onGround
    const drag = stopped && !this.#afloat ? 0 : DRAG
    this.velocity = { x: velocity.x * drag, y: velocity.y * drag, z: velocity.z * drag }
  }

  #bodyInTheWay() {
    const { x, y, z, velocity } = this
    const to = { x: x + velocity.x, y: y + velocity.y, z: z + velocity.z }
    const margin = marginOf(this)
    for (const body of this.world.level.entitiesIn(grown(this.box, distance(this, to) + margin))) {
      if (!(body instanceof Living) || body === this.angler || !body.alive || body.hidden) continue
      if (entryInto(this, to, grown(body.box, margin)) <= 1) return body
    }
    return null
  }

  /** @param {Living | null} body */
  #hook(body) {
    this.hooked = body
    this.setMetadata('hooked_entity', 'int', body ? body.id + 1 : 0)
    if (body) this.velocity = { x: 0, y: 0, z: 0 }
    return body
  }

  /** A fish is lured for 5 to 30 seconds, and swims up for 1 to 4. Rain shortens both, and a roof doubles them. */
  #awaitFish() {
    const { level, random, weather } = this.world
    const { x, y, z } = cellOf(this)
    if (this.nibble > 0) {
      this.nibble--
    } else if (this.#wait <= 0) {
      this.#wait = random.between(100, 600) + random.between(20, 80)
    } else {
      const open = level.seesSky(x, y + 1, z)
      this.#wait -= open ? 1 + Number(weather.raining && random.chance(0.25)) : Number(random.chance(0.5))
      if (this.#wait <= 0) this.nibble = random.between(20, 40)
    }
    this.setMetadata('biting', 'boolean', this.nibble > 0)
  }

  /** Five blocks by five: two layers of still water, under two of air or lily pads. */
  get inOpenWater() {
    const { level, states } = this.world
    const { x, y, z } = cellOf(this)
    const surface = level.fluidAt(x, y, z) ? y : y - 1
    for (let dx = -OPEN_REACH; dx <= OPEN_REACH; dx++) {
      for (let dz = -OPEN_REACH; dz <= OPEN_REACH; dz++) {
        const column = [-1, 0, 1, 2].map((dy) => level.stateAt(x + dx, surface + dy, z + dz))
        const wet = column.slice(0, 2).every((state) => states.traits.source[state] && !states.shapes[state].length)
        if (!wet || !column.slice(2).every((state) => state === 0 || states.name(state) === 'lily_pad')) return false
      }
    }
    return true
  }
}

/** @param {Player} player */
const holdsRod = ({ inventory }) =>
  [0, 1].some((hand) => inventory.slots[inventory.slotOfHand(hand)]?.name === 'fishing_rod')

module.exports = { Bobber }
