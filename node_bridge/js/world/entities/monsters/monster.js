const { distance } = require('../../space')
const { Hunter, REVIEW_TICKS } = require('../hunter')
const { BRIGHT } = require('./darkness')

/** @import { Entity, Saved } from '../entity' */
/** @import { Living } from '../living' */

const SNEAKING_VISIBILITY = 0.8
const KEPT_WITHIN = 32
const GONE_BEYOND = 128
const LONELY_TICKS = 600
const SUNBURN_TICKS = 160
/** @type {Record<string, string | undefined>} */
const USUAL_WEAPONS = {
  ...{ skeleton: 'bow', stray: 'bow', bogged: 'bow', parched: 'bow', illusioner: 'bow', pillager: 'crossbow' },
  ...{ wither_skeleton: 'stone_sword', vindicator: 'iron_axe', vex: 'iron_sword' },
  ...{ piglin: 'golden_sword', zombified_piglin: 'golden_sword', piglin_brute: 'golden_axe' },
}

/** A mob that hunts players, and vanishes when none is near. */
class Monster extends Hunter {
  /** It never despawns. */
  persistent = false
  /** It leaves players alone until one hurts it. */
  neutral = false
  sunproof = false
  #lonelyTicks = 0

  get experienceReward() {
    return 5
  }

  /** Arms it, and rolls whatever sets it apart from the next of its kind. A `summon` with NBT skips this. */
  vary() {
    this.weapon = USUAL_WEAPONS[this.type] ?? null
  }

  tick() {
    if (this.world.peaceful) this.remove()
    else super.tick()
  }

  idle() {
    if (this.#lonelyTicks === 0) super.idle()
  }

  review() {
    const nearest = this.nearestPlayer(Infinity)
    const gap = nearest ? distance(this, nearest) : 0
    this.#lonelyTicks = gap < KEPT_WITHIN ? 0 : this.#lonelyTicks + REVIEW_TICKS
    const forgotten = this.#lonelyTicks > LONELY_TICKS && this.world.random.chance(REVIEW_TICKS / 800)
    if (!this.persistent && (gap > GONE_BEYOND || forgotten)) return this.remove()
    if (this.undead && !this.sunproof) this.#feelSun()
    if (this.target || (gap < this.range && !this.neutral)) super.review()
  }

  /** @returns {Living | null} */
  findPrey() {
    return this.nearestPlayer(this.range, (player) => {
      const hidden = player.sneaking && distance(this, player) > this.range * SNEAKING_VISIBILITY
      return player.alive && !player.invulnerable && !hidden && this.preysOn(player) && this.sees(player)
    })
  }

  /** @param {Living} _player */
  preysOn(_player) {
    return true
  }

  #feelSun() {
    const { level, random, skyDarken } = this.world
    const light = 15 - skyDarken
    if (light < BRIGHT || this.wet) return
    if (!level.seesSky(Math.floor(this.x), Math.floor(this.y + this.eyeHeight), Math.floor(this.z))) return
    const glare = light / (60 - 3 * light)
    if (random.chance(1 - (1 - (glare - 0.4) / 15) ** REVIEW_TICKS)) this.ignite(SUNBURN_TICKS)
  }

  /** @param {string} cause @param {number} lost @param {Entity} [attacker] */
  suffer(cause, lost, attacker) {
    super.suffer(cause, lost, attacker)
    this.#lonelyTicks = 0
  }

  /** @returns {Saved} */
  save() {
    return { ...super.save(), persistent: this.persistent, weapon: this.weapon }
  }

  /** @param {Saved} data */
  restore(data) {
    super.restore(data)
    this.persistent = data.persistent
    this.weapon = data.weapon
  }
}

module.exports = { GONE_BEYOND, Monster }
