// A lead that a player holds. One that is tied to a fence is in marks.js.
const { distance } = require('../space')
const { stackOf } = require('../stack')
const { DroppedItem } = require('./item')

/** @import { Player } from '../player/player' */
/** @import { Animal } from './animal' */

const HEEL = 2
const SLACK = 6
const PULL = 0.4
const REPATH_TICKS = 5
/** In a world that has been resumed, its holder has this long to come back. */
const WAITING_TICKS = 100

class Leash {
  /** @type {Player | undefined} */
  holder
  #waited = 0

  /** @param {Animal} animal @param {string} holderName */
  constructor(animal, holderName) {
    this.animal = animal
    this.holderName = holderName
    this.longest = animal.world.version.since('1.21.6') ? 12 : 10
  }

  /** @param {Player[]} viewers */
  showTo(viewers) {
    const { animal, holder } = this
    if (holder) animal.world.broadcast('attach_entity', { entityId: animal.id, vehicleId: holder.id }, viewers)
  }

  /** @returns {Player | undefined} */
  findHolder() {
    const { animal } = this
    this.holder = animal.world.playerNamed(this.holderName)
    if (this.holder) animal.tellOthers('attach_entity', { entityId: animal.id, vehicleId: this.holder.id })
    return this.holder
  }

  /** The animal walks to heel while the lead is slack, and is dragged when it is taut. */
  tick() {
    const { animal } = this
    const holder = this.holder ?? this.findHolder()
    if (!holder && ++this.#waited <= WAITING_TICKS) return
    const present = holder?.alive && holder.world === animal.world && animal.world.online.has(holder)
    const gap = present ? distance(animal, holder) : Infinity
    if (!holder || gap > this.longest || !animal.alive) return this.drop()
    if (gap > SLACK) {
      for (const axis of /** @type {const} */ (['x', 'y', 'z'])) {
        const share = (holder[axis] - animal[axis]) / gap
        animal.velocity[axis] += PULL * share * Math.abs(share)
      }
      animal.resting = false
      animal.fallDistance = Math.min(1, animal.fallDistance)
    } else if (gap <= HEEL) {
      animal.legs.stop()
    } else if (animal.ticks % REPATH_TICKS === 0) {
      animal.legs.walkTo(holder, animal.speed)
    }
  }

  drop(leavesItem = true) {
    const { animal } = this
    animal.leash = null
    animal.tellOthers('attach_entity', { entityId: animal.id, vehicleId: 0 })
    if (leavesItem) new DroppedItem(animal.world, stackOf('lead')).spawn(animal)
  }
}

module.exports = { Leash }
