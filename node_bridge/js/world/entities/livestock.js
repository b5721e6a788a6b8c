// Animals that can be kept: they follow whoever holds their food, and two that have been fed have a young one.
const { OFF_HAND } = require('../player/inventory')
const { distance, grown } = require('../space')
const { Animal, NEWBORN_AGE } = require('./animal')
const { spawnExperience } = require('./experience')

/** @import { Player } from '../player/player' */
/** @import { World } from '../world' */
/** @import { Entity, Saved } from './entity' */

const GRAIN = /^wheat$/
/** The game's tags of foods, and what each kind's speed is multiplied by as it follows one. @type {Record<string, { food: RegExp, lured: number }>} */
const DIETS = {
  cow: { food: GRAIN, lured: 1.25 },
  mooshroom: { food: GRAIN, lured: 1.25 },
  goat: { food: GRAIN, lured: 1.25 },
  sheep: { food: GRAIN, lured: 1.1 },
  pig: { food: /^(carrot|potato|beetroot)$/, lured: 1.2 },
  chicken: { food: /^((wheat|melon|pumpkin|beetroot|torchflower)_seeds|pitcher_pod)$/, lured: 1 },
  rabbit: { food: /^((golden_)?carrot|dandelion)$/, lured: 1 },
}
const TEMPT_RANGE = 10
const NEAR_ENOUGH = 2.5
/** Once it has lost sight of its food, it ignores any for this long. */
const SULKING_TICKS = 100
const LOVE_TICKS = 600
const PARTNER_RANGE = 8
const COURTING_TICKS = 60
const MATING_RANGE = 3
const RESTING_TICKS = 6000
const STATUS_HEARTS = 18
/** Vanilla looks round every other tick. Herds are most of what this world has to tick. */
const GLANCE_TICKS = 5

/** @param {string} type */
const isLivestock = (type) => Object.hasOwn(DIETS, type)

class Livestock extends Animal {
  /** It is in love until it has lived so many `ticks`. */
  #loveEnds = 0
  /** Who fed it. @type {string | null} */
  #feeder = null
  #courted = 0
  #tempted = false
  #sulkEnds = 0

  /** @param {World} world @param {string} type */
  constructor(world, type) {
    super(world, type)
    this.diet = DIETS[type]
  }

  get inLove() {
    return this.ticks < this.#loveEnds && this.alive
  }

  /** @param {string} item */
  eats(item) {
    return this.diet.food.test(item)
  }

  /** A young one skips a tenth of the time that it has left, in whole seconds. @param {Player} player @returns {boolean} Whether it ate. */
  takeFoodFrom(player) {
    if (!this.alive || this.age > 0 || this.inLove) return false
    if (this.baby) {
      this.setAge(this.age + 20 * Math.floor(-this.age / 200))
    } else {
      this.#loveEnds = this.ticks + LOVE_TICKS
      this.#feeder = player.name
      this.announceStatus(STATUS_HEARTS)
    }
    return true
  }

  /** Not yet in the world. @param {this} _partner @returns {Livestock} */
  offspring(_partner) {
    return new Livestock(this.world, this.type)
  }

  goAbout() {
    if (this.ticks % GLANCE_TICKS === 0) this.#tempted = this.#court() || this.#followFood()
    if (!this.#tempted) super.goAbout()
  }

  /** @returns {boolean} Whether it has a partner. */
  #court() {
    const partner = this.inLove ? this.#partner() : null
    this.#courted = partner ? this.#courted + GLANCE_TICKS : 0
    if (!partner) return false
    this.legs.walkTo(partner, this.speed)
    if (this.#courted < COURTING_TICKS) return true
    this.#courted = 0
    if (distance(this, partner) < MATING_RANGE) this.#mate(partner)
    return true
  }

  #partner() {
    let nearest = null
    for (const other of this.world.level.entitiesIn(grown(this.box, PARTNER_RANGE))) {
      if (other === this || other.type !== this.type || !(other instanceof Livestock) || !other.inLove) continue
      if (distance(this, other) <= (nearest ? distance(this, nearest) : PARTNER_RANGE)) nearest = other
    }
    return /** @type {this | null} */ (nearest)
  }

  /** @param {this} partner */
  #mate(partner) {
    const { world } = this
    const young = this.offspring(partner)
    young.setAge(NEWBORN_AGE)
    for (const player of new Set([this.#feeder, partner.#feeder]))
      world.record('bred', { player, mob: this.type, entity: young.id })
    for (const parent of [this, partner]) {
      parent.setAge(RESTING_TICKS)
      parent.#loveEnds = 0
      parent.#tempted = false
    }
    this.announceStatus(STATUS_HEARTS)
    young.spawn(this)
    if (world.rules.doMobLoot) spawnExperience(world, this, world.random.between(1, 7))
  }

  /** It needs no line of sight. @returns {boolean} Whether somebody holds its food. */
  #followFood() {
    if (this.ticks < this.#sulkEnds) return false
    const holder = this.nearestPlayer(TEMPT_RANGE, ({ alive, inventory }) =>
      [inventory.held, inventory.slots[OFF_HAND]].some((stack) => alive && stack && this.eats(stack.name)),
    )
    if (holder && distance(this, holder) >= NEAR_ENOUGH) this.legs.walkTo(holder, this.speed * this.diet.lured)
    else if (holder || this.#tempted) this.legs.stop()
    if (!holder && this.#tempted) this.#sulkEnds = this.ticks + SULKING_TICKS
    return holder !== null
  }

  /** @param {string} cause @param {number} lost @param {Entity} [attacker] */
  suffer(cause, lost, attacker) {
    super.suffer(cause, lost, attacker)
    this.#loveEnds = 0
  }

  /** @returns {Saved} */
  save() {
    return { ...super.save(), ...(this.inLove && { love: this.#loveEnds - this.ticks, feeder: this.#feeder }) }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    this.#loveEnds = this.ticks + (data.love ?? 0)
    this.#feeder = data.feeder ?? null
  }
}

/** @param {Entity} entity @param {string} item */
const isFodder = (entity, item) => entity instanceof Livestock && entity.eats(item)

/** @param {Player} player @param {Livestock} animal @param {number} slot */
function feedAnimal(player, animal, slot) {
  if (!animal.takeFoodFrom(player)) return player.refuse('interact', 'not_hungry')
  player.record('fed', { entity: animal.id, mob: animal.type, item: player.inventory.slots[slot]?.name })
  if (!player.creative) player.inventory.shrink(slot)
}

module.exports = { Livestock, feedAnimal, isFodder, isLivestock }
