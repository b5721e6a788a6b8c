// What can be seen of animals' breeding. No packet tells whether one is ready: hearts show that it has been fed, and a
// young one that appears beside two such is theirs.
const { holderOf } = require('./marks')
const { metadata } = require('./snapshot')

/** @typedef {import('prismarine-entity').Entity} Entity */

const STATUS_HEARTS = 18
const LOVE_TICKS = 600
const RESTING_TICKS = 6000
/** A young one appears where one parent stands, within 3 blocks of the other. Their positions come a little late. */
const PARENT_RANGE = 4

class Livestock {
  /** When each last showed hearts, oldest first. @type {Map<Entity, number>} */
  #hearts = new Map()
  /** @type {WeakMap<Entity, {young: Entity, tick: number}>} */
  #births = new WeakMap()

  /** @param {import('../body').Body} body */
  constructor(body) {
    this.body = body
    const { bot, client } = body
    client.on('entity_status', ({ entityId, entityStatus }) => {
      const entity = entityStatus === STATUS_HEARTS && bot.entities[entityId]
      if (!entity) return
      this.#hearts.delete(entity)
      this.#hearts.set(entity, body.tick)
    })
    bot.on('entitySpawn', (entity) => {
      if (this.#hearts.size > 0) this.#noteBirth(entity)
    })
  }

  /** @param {Entity} young */
  #noteBirth(young) {
    const { tick } = this.body
    for (const [entity, since] of this.#hearts) if (tick - since > LOVE_TICKS) this.#hearts.delete(entity)
    /** @param {Entity} other */
    const gap = (other) => other.position.distanceTo(young.position)
    const near = [...this.#hearts.keys()].filter((other) => other.name === young.name && gap(other) <= PARENT_RANGE)
    for (const parent of near.sort((a, b) => gap(a) - gap(b)).slice(0, 2)) {
      this.#hearts.delete(parent)
      this.#births.set(parent, { young, tick })
    }
  }

  /** @param {{ids: number[]}} query */
  describe({ ids }) {
    const { bot, tick } = this.body
    return ids.map((id) => {
      const entity = bot.entities[id]
      const birth = this.#births.get(entity)
      const rested = birth && metadata(bot, birth.young, 'baby') ? tick - birth.tick : RESTING_TICKS
      return {
        in_love: tick - (this.#hearts.get(entity) ?? -Infinity) < LOVE_TICKS,
        resting: Math.max(0, RESTING_TICKS - rested),
        young: rested < RESTING_TICKS ? birth?.young.id : null,
        led: holderOf(entity) === bot.entity.id,
      }
    })
  }
}

module.exports = { Livestock }
