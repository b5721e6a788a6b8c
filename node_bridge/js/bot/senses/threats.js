// Which creatures may attack the bot: every monster, and for a while whatever has struck it or been provoked by it.
const { marksOf } = require('./marks')
const { inSight, isAggressive, isDead, isSunless, metadata } = require('./snapshot')
const { SPECIES, speciesOf } = require('./species')

/** @typedef {import('prismarine-entity').Entity} Entity */

/** A wolf or a bee stays angry for 20 to 39 seconds. */
const ANGER_TICKS = 800
/** So long after its blow, a creature is a menace from beyond its usual distance. */
const STRUCK_TICKS = 100
const PACK_WITHIN = 16
const FARTHEST_ALARM = Math.max(...[...SPECIES.values()].map(({ alarm }) => alarm))
/** A baby zombie is twice as fast as its elders. */
const BABY_ALARM = 14
const BAND = 2
const FORGET_TICKS = 200

/** @param {import('mineflayer').Bot} bot @param {Entity} entity */
const isTame = (bot, entity) => marksOf(entity, (key) => metadata(bot, entity, key)).includes('tamed')

class Threats {
  /** When each last struck the bot, and until when it is angry. @type {Map<Entity, {struck: number, until: number}>} */
  #grudges = new Map()
  /** How near each had come when the bot last spoke of it. @type {WeakMap<Entity, {band: number, tick: number}>} */
  #told = new WeakMap()
  /** Those that a look provokes. @type {Set<Entity>} */
  shy = new Set()

  /** Keeps `body.monsters`. @param {import('../body').Body} body */
  constructor(body) {
    this.body = body
    body.bot.on('entitySpawn', (entity) => {
      const { monster, provokedBy } = speciesOf(entity)
      if (monster) body.monsters.add(entity)
      if (provokedBy.includes('gaze')) this.shy.add(entity)
    })
    const kept = [body.monsters, this.shy, this.#grudges]
    body.bot.on('entityGone', (entity) => {
      for (const each of kept) each.delete(entity)
    })
    // When a proxy sends the bot on to another server, Mineflayer drops every creature without a word.
    body.client.on('login', () => {
      for (const each of kept) each.clear()
    })
  }

  /** Players, and things such as a falling anvil, are no menace. @param {Entity | undefined} entity */
  struckBy(entity) {
    if (!entity || !SPECIES.has(entity.name)) return
    this.#anger(entity)
    this.#grudges.set(entity, { struck: this.body.tick, until: this.body.tick + ANGER_TICKS })
  }

  /** The bot has hurt it. @param {Entity} entity */
  hurt(entity) {
    if (SPECIES.has(entity.name) && speciesOf(entity).alarm > 0) this.#anger(entity)
  }

  /** @param {Entity} entity */
  #anger(entity) {
    const { bot, monsters, tick } = this.body
    const withPack = speciesOf(entity).provokedBy.includes('pack') && !isTame(bot, entity)
    /** @param {Entity} other */
    const joins = (other) =>
      other.name === entity.name && other.position.distanceTo(entity.position) <= PACK_WITHIN && !isTame(bot, other)
    for (const each of withPack ? Object.values(bot.entities).filter(joins) : [entity]) {
      monsters.add(each)
      this.#grudges.set(each, { struck: this.#grudges.get(each)?.struck ?? -Infinity, until: tick + ANGER_TICKS })
    }
  }

  /** Only a monster's raised arms count: a wolf or a golem is mostly after something else. @param {Entity} entity */
  provoked(entity) {
    return this.#grudges.has(entity) || isAggressive(this.body.bot, entity)
  }

  /** @param {Entity} entity */
  justStruck(entity) {
    return this.body.tick - (this.#grudges.get(entity)?.struck ?? -Infinity) < STRUCK_TICKS
  }

  /** Tells of each one in sight, every time that it has come nearer. */
  watch() {
    const { body } = this
    const { bot, tick } = body
    for (const [entity, { until }] of this.#grudges) {
      if (tick < until) continue
      this.#grudges.delete(entity)
      if (!speciesOf(entity).monster) body.monsters.delete(entity)
    }
    for (const entity of body.monsters) {
      // Most are in caves far away.
      const squared = entity.position.distanceSquared(bot.entity.position)
      if (squared > FARTHEST_ALARM ** 2) continue
      const { alarm: usual, provokedBy } = speciesOf(entity)
      const baby = Boolean(metadata(bot, entity, 'baby'))
      const alarm = baby ? Math.max(usual, BABY_ALARM) : usual
      const distance = Math.sqrt(squared)
      // One that has been left behind is news again, however near it once came.
      if (distance > alarm + BAND) this.#told.delete(entity)
      if (distance > alarm || isDead(bot, entity)) continue
      const band = Math.floor(distance / BAND)
      const last = this.#told.get(entity)
      if (last && band >= last.band && tick - last.tick < FORGET_TICKS) continue
      if (!provokedBy.includes('noise') && !inSight(body, entity)) continue
      this.#told.set(entity, { band, tick })
      const [provoked, sunless] = [this.provoked(entity), isSunless(body, entity)]
      body.tell(
        { kind: 'menace', entity: entity.id, mob: entity.name, distance, time: body.time, provoked, baby, sunless },
        true,
      )
    }
  }
}

module.exports = { Threats }
