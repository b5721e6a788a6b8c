const { isCompound, numberIn } = require('../commands/snbt')
const { Animal } = require('./animal')
const { spawnExperience } = require('./experience')
const { drawOffers, offersIn } = require('./offers')

/** @import { Compound } from '../commands/snbt' */
/** @import { Player } from '../player/player' */
/** @import { Stack } from '../stack' */
/** @import { Entity, Saved } from './entity' */
/** @import { Offer } from './offers' */

/** In the order of the game's registry. */
const PROFESSIONS = `none armorer butcher cartographer cleric farmer fisherman fletcher leatherworker librarian mason
  nitwit shepherd toolsmith weaponsmith`.split(/\s+/)
const PLAINS = 2
/** The experience that ends each level. */
const PROMOTIONS = [10, 70, 150, 250]
const PROMOTION_TICKS = 40
const OFFERS = { villager: 2, wandering_trader: 5 }
const POSE = { standing: 0, sleeping: 2 }
/** The hours of a villager's rest begin at this time of day, and end just after dawn. */
const BEDTIME = 12000

/** A villager or a wandering trader. It has no workplace, so it neither restocks nor changes its profession. */
class Villager extends Animal {
  profession = 'none'
  level = 1
  xp = 0
  asleep = false
  /** Null until somebody first asks. @type {Offer[] | null} */
  #offers = null
  /** @type {Player | null} */
  customer = null
  #promotionTicks = 0

  get experienceReward() {
    return 0
  }

  get offers() {
    this.#offers ??= this.#draw()
    return this.#offers
  }

  #draw() {
    const [trader, count] =
      this.type === 'villager' ? [this.profession, OFFERS.villager] : [this.type, OFFERS.wandering_trader]
    return drawOffers(trader, this.level, count, this.world.random)
  }

  /** @param {Compound} nbt @param {(tag: any) => Stack | null} readStack */
  read(nbt, readStack) {
    const data = isCompound(nbt.VillagerData) && this.type === 'villager' ? nbt.VillagerData : {}
    const profession = String(data.profession).replace(/^minecraft:/, '')
    this.#setCareer(PROFESSIONS.includes(profession) ? profession : 'none', (numberIn(data.level) ?? 1) | 0)
    this.xp = (numberIn(nbt.Xp) ?? 0) | 0
    this.#offers = offersIn(nbt.Offers, readStack)
    this.#setAsleep((this.world.version.since('1.21.5') ? nbt.sleeping_pos : nbt.SleepingX) !== undefined)
  }

  /** @param {string} profession @param {number} level */
  #setCareer(profession, level) {
    this.profession = profession
    this.level = Math.max(1, Math.min(PROMOTIONS.length + 1, level))
    const data = { villagerType: PLAINS, villagerProfession: PROFESSIONS.indexOf(profession), level: this.level }
    this.setMetadata('villager_data', 'villager_data', data)
  }

  /** @param {boolean} asleep */
  #setAsleep(asleep) {
    this.asleep = asleep
    this.setMetadata('pose', 'pose', asleep ? POSE.sleeping : POSE.standing)
  }

  /** @param {Offer} offer */
  sold(offer) {
    offer.uses++
    let reward = this.world.random.between(3, 6)
    if (this.type === 'villager') this.xp += offer.xp
    if (this.type === 'villager' && this.xp >= PROMOTIONS[this.level - 1]) {
      this.#promotionTicks = PROMOTION_TICKS
      reward += 5
    }
    spawnExperience(this.world, { x: this.x, y: this.y + 0.5, z: this.z }, reward)
  }

  endTrading() {
    this.customer = null
    for (const offer of this.offers) offer.special = 0
  }

  think() {
    if (this.customer) {
      this.legs.stop()
      return this.face(this.customer)
    }
    if (this.#promotionTicks > 0 && --this.#promotionTicks === 0) {
      this.#setCareer(this.profession, this.level + 1)
      this.offers.push(...this.#draw())
    }
    if (!this.asleep) super.think()
    else if (this.world.dayTime % 24000 < BEDTIME) this.#setAsleep(false)
  }

  /** @param {string} cause @param {number} lost @param {Entity} [attacker] */
  suffer(cause, lost, attacker) {
    super.suffer(cause, lost, attacker)
    this.#setAsleep(false)
  }

  /** @returns {Saved} */
  save() {
    const { profession, level, xp, asleep } = this
    const trading = { offers: structuredClone(this.#offers), promotionTicks: this.#promotionTicks }
    return { ...super.save(), profession, level, xp, asleep, ...trading }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    this.#setCareer(data.profession ?? 'none', data.level ?? 1)
    this.#setAsleep(Boolean(data.asleep))
    this.xp = data.xp ?? 0
    this.#offers = structuredClone(data.offers ?? null)
    this.#promotionTicks = data.promotionTicks ?? 0
  }
}

module.exports = { Villager }
