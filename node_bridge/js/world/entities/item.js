const { MIN_Y, STEPS, beside, cellOf, grown } = require('../space')
const { alike, toWire, withCount } = require('../stack')
const { isClear } = require('./collision')
const { isConsumed, sinkOrFloat } = require('./drifting')
const { Entity } = require('./entity')

/** @import { Player } from '../player/player' */
/** @import { Pos } from '../space' */
/** @import { Stack } from '../stack' */
/** @import { World } from '../world' */
/** @import { Saved } from './entity' */

const SIZE = 0.25
const GRAVITY = 0.04
const DRAG = 0.98
const GROUND_FRICTION = 0.6
const LIFETIME = 6000
const DROP_DELAY = 10
const NEVER_PICKED_UP = 32767
const NEVER_AGES = -32768
const TRACKING_INTERVAL = 20
const FIREPROOF = /^(netherite_|ancient_debris)/

/** A stack lying or flying in the world. */
class DroppedItem extends Entity {
  age = 0
  /** @type {string | null} */
  thrower = null
  /** Who has had no room for it. @type {Set<string>} */
  #refused = new Set()

  /** @param {World} world @param {Stack} stack @param {number} [pickupDelay] */
  constructor(world, stack, pickupDelay = DROP_DELAY) {
    super(world, 'item', SIZE, SIZE)
    this.stack = stack
    this.pickupDelay = pickupDelay
    this.velocity = { x: world.random.around(0.1), y: 0.2, z: world.random.around(0.1) }
    this.setCount(stack.count)
  }

  /** @returns {string} */
  get name() {
    return this.world.version.data.itemsByName[this.stack.name].displayName
  }

  /** @param {number} count */
  setCount(count) {
    if (count === 0) this.remove()
    else this.setStack(withCount(this.stack, count))
  }

  /** @param {Stack} stack */
  setStack(stack) {
    this.stack = stack
    this.setMetadata('item', 'item_stack', toWire(this.world.version, stack))
  }

  /** @returns {Saved} */
  save() {
    const { stack, age, pickupDelay, thrower } = this
    return { ...super.save(), stack, age, pickupDelay, thrower }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    const { stack, age, pickupDelay, thrower } = data
    Object.assign(this, { age, pickupDelay, thrower })
    this.setStack(stack)
  }

  tick() {
    super.tick()
    if (this.pickupDelay > 0 && this.pickupDelay !== NEVER_PICKED_UP) this.pickupDelay--
    if (!this.resting && isConsumed(this) && !FIREPROOF.test(this.stack.name)) return this.remove()
    const changedCell = !this.resting && this.#fly()
    if (this.ticks % (changedCell ? 2 : 40) === 0) this.#merge()
    if (this.age !== NEVER_AGES) this.age++
    if (this.age >= LIFETIME || this.y < MIN_Y - 64) this.remove()
    else this.track(TRACKING_INTERVAL)
  }

  /** @returns {boolean} Whether it is now in another cell. */
  #fly() {
    const { velocity } = this
    const before = { ...velocity }
    const from = cellOf(this)
    sinkOrFloat(this, GRAVITY)
    if (isClear(this.world, this.box)) this.advance(0)
    else this.#squeezeOut()
    const friction = this.onGround ? DRAG * GROUND_FRICTION : DRAG
    velocity.x *= friction
    velocity.y *= DRAG
    velocity.z *= friction
    this.resting = this.onGround && this.surroundings.water === 0 && velocity.x ** 2 + velocity.z ** 2 < 1e-5
    if (this.resting) this.velocity = { x: 0, y: 0, z: 0 }
    // Between its rare updates a real client simulates the item; Mineflayer sees it jump.
    this.jolted = (velocity.x - before.x) ** 2 + (velocity.y - before.y) ** 2 + (velocity.z - before.z) ** 2 > 0.01
    return Math.floor(this.x) !== from.x || Math.floor(this.y) !== from.y || Math.floor(this.z) !== from.z
  }

  /** Inside a block it drifts, through anything, towards the nearest open side, or else upwards. */
  #squeezeOut() {
    const { level, states, random } = this.world
    const centre = { x: this.x, y: this.y + SIZE / 2, z: this.z }
    const cell = cellOf(centre)
    const [x, y, z] = [centre.x - cell.x, centre.y - cell.y, centre.z - cell.z]
    const ways = Object.entries({ north: z, south: 1 - z, west: x, east: 1 - x, up: 1 - y })
      .filter(([face]) => !states.isCube(level.get(beside(cell, face))))
      .sort((a, b) => a[1] - b[1])
    const step = STEPS[ways[0]?.[0] ?? 'up']
    const speed = 0.1 + random.next() * 0.2
    const { velocity } = this
    velocity.x = step[0] * speed || velocity.x * 0.75
    velocity.y = step[1] * speed || velocity.y * 0.75
    velocity.z = step[2] * speed || velocity.z * 0.75
    this.onGround = false
    this.moveTo(this.x + velocity.x, this.y + velocity.y, this.z + velocity.z)
  }

  get #mergeable() {
    return this.alive && this.pickupDelay !== NEVER_PICKED_UP && this.age !== NEVER_AGES
  }

  #merge() {
    const limit = this.world.tables.item(this.stack).stack
    for (const other of this.world.level.entitiesIn(grown(this.box, 0.5, 0))) {
      if (!this.#mergeable) return
      if (other === this || !(other instanceof DroppedItem) || !other.#mergeable) continue
      const total = this.stack.count + other.stack.count
      if (!alike(this.stack, other.stack) || total > limit) continue
      const [kept, lost] = other.stack.count < this.stack.count ? [this, other] : [other, this]
      kept.pickupDelay = Math.max(kept.pickupDelay, lost.pickupDelay)
      kept.age = Math.min(kept.age, lost.age)
      kept.setCount(total)
      lost.remove()
    }
  }

  /** @param {Player} player Who is close enough to take it. */
  offerTo(player) {
    if (this.pickupDelay > 0) return
    const left = player.inventory.add(this.stack)?.count ?? 0
    const count = this.stack.count - left
    if (count === 0) return this.#refuse(player)
    this.tellOthers('collect', { collectedEntityId: this.id, collectorEntityId: player.id, pickupItemCount: count })
    const { id: entity, thrower } = this
    this.world.record('picked_up', { player: player.name, item: this.stack.name, count, entity, thrower })
    this.setCount(left)
  }

  /** Journalled once, though it is offered at every tick. @param {Player} player */
  #refuse(player) {
    if (this.#refused.has(player.name)) return
    this.#refused.add(player.name)
    player.record('refused', { what: 'pick_up', why: 'no_room', entity: this.id })
  }
}

/** Pops a stack out of a block's cell. @param {World} world @param {Pos} cell @param {Stack} stack @param {number} [delay] */
function popItem(world, cell, stack, delay) {
  const { random } = world
  new DroppedItem(world, stack, delay).spawn({
    x: cell.x + 0.5 + random.around(0.25),
    y: cell.y + 0.5 + random.around(0.25) - SIZE / 2,
    z: cell.z + 0.5 + random.around(0.25),
  })
}

module.exports = { DroppedItem, popItem }
