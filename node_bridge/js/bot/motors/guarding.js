// A bot with a shield in its off hand turns to a blow that is about to land, and raises it. It does so when idle, and
// during the jobs that leave its hands free.
const { inSight, isDead, metadata } = require('../senses/snapshot')
const { speciesOf } = require('../senses/species')
const { release, wield } = require('./wielding')

/** @import { Entity } from 'prismarine-entity' */
/** @import { Body } from '../body' */
/** @typedef {{from: import('../senses/terrain').Point, due: number, sort: 'shot' | 'blast' | 'blow'}} Danger due: in ticks from now */

const OFF_HAND = 45
const HANDS_FREE = new Set(['wait', 'catch_up', 'select', 'next_leg', 'travel', 'strike', 'shoot'])
/** A shield stops nothing for its first 5 ticks. */
const WARNING_TICKS = 8
const LINGER_TICKS = 2
/** After so long behind the shield, a job gets some ticks to go on. */
const [PINNED_TICKS, DASH_TICKS] = [100, 30]
const WATCHED_WITHIN = 24
const [DRAW_TICKS, LONGEST_DRAW, ARROW_SPEED] = [20, 60, 1.6]
const FUSE_TICKS = 30
/** A blast hurts within 6 blocks. From 4.5, a runner is out of it in time. */
const BLAST = { standing: 6, running: 4.5 }
/** Between the boxes of a monster and of what it strikes. */
const ARM = 0.83
/** What a creeper's blast can take from a shield. */
const WORST_WEAR = 66
const AT_HEEL = 4
/** The cosine of the angle within which somebody counts as facing something. */
const FACING = 0.7

/** @param {number} yaw @param {{x: number, z: number}} from @param {{x: number, z: number}} to */
function faces(yaw, from, to) {
  const [dx, dz] = [to.x - from.x, to.z - from.z]
  return -dx * Math.sin(yaw) - dz * Math.cos(yaw) >= FACING * Math.hypot(dx, dz)
}

/** An enchanted or named shield is kept from breaking. @param {Body['slots']['cursor']} stack */
function mayBlockWith(stack) {
  if (stack?.item !== 'shield') return false
  return !(stack.enchantments || stack.name) || !stack.durability || stack.durability - (stack.wear ?? 0) > WORST_WEAR
}

class Guard {
  /** Set during a move that must not be slowed, such as the run-up to a leap. */
  suspended = false
  /** In how many ticks the next shot or blast is expected. */
  shotDue = Number.POSITIVE_INFINITY
  /** For how long each has been drawing its bow, or swelling. @type {WeakMap<Entity, number>} */
  #windUp = new WeakMap()
  #restUntil = 0
  #raisedAt = 0
  #neededAt = 0

  /** @param {Body} body */
  constructor(body) {
    this.body = body
    // An axe knocks a shield aside.
    body.client.on('set_cooldown', ({ cooldownGroup, cooldownTicks }) => {
      if (cooldownGroup === 'minecraft:shield') this.rest(cooldownTicks)
    })
  }

  get raised() {
    return this.body.wielding === 'off'
  }

  /** Whether a shot or a blast is too near to lower the shield for anything. */
  get braced() {
    return this.shotDue <= WARNING_TICKS + this.body.roundTrips.lag && this.body.tick >= this.#restUntil
  }

  /** Lowers the shield, and keeps it down for so long. @param {number} ticks */
  rest(ticks) {
    if (this.raised) release(this.body)
    this.#restUntil = Math.max(this.#restUntil, this.body.tick + ticks)
  }

  /** @param {string} job that is about to start */
  makeWayFor(job) {
    if (!HANDS_FREE.has(job)) this.rest(0)
  }

  /** Call it each tick, after the job has pressed its keys. */
  watch() {
    const { body } = this
    const { bot, slots, tick } = body
    const dangers = mayBlockWith(slots.inventory[OFF_HAND]) ? this.#dangers() : []
    this.shotDue = dangers.find(({ sort }) => sort !== 'blow')?.due ?? Number.POSITIVE_INFINITY
    const busy = body.job && !HANDS_FREE.has(body.doing)
    const { onGround, isInWater } = /** @type {any} */ (bot.entity)
    if (busy || this.suspended || slots.window || body.wielding === 'main' || tick < this.#restUntil || isInWater)
      return this.rest(0)
    const [danger] = dangers
    if (!danger || danger.due > WARNING_TICKS + body.roundTrips.lag) {
      if (tick > this.#neededAt + LINGER_TICKS) this.rest(0)
      return
    }
    const working = body.job && body.doing !== 'wait'
    if (this.raised && working && tick > this.#raisedAt + PINNED_TICKS) return this.rest(DASH_TICKS)
    // To let go of the keys in mid-air might be to miss a ledge.
    if (!this.raised && !onGround && body.doing === 'travel') return
    this.#neededAt = body.paused = tick
    const { position, yaw } = bot.entity
    if (!faces(yaw, position, danger.from)) {
      bot.clearControlStates()
      bot.look(Math.atan2(position.x - danger.from.x, position.z - danger.from.z), 0, true)
    }
    bot.setControlState('sprint', false)
    if (this.raised) return
    this.#raisedAt = tick
    wield(body, 'off')
  }

  /** @returns {Danger[]} Soonest first. */
  #dangers() {
    const { body } = this
    const running = Boolean(body.job) && body.doing === 'travel'
    /** @type {Danger[]} */
    const dangers = (body.shots?.incoming ?? []).map(({ from, due }) => ({ from, due: due - body.tick, sort: 'shot' }))
    let chased = false
    for (const entity of body.monsters) {
      const distance = entity.position.distanceTo(body.bot.entity.position)
      const danger = distance <= WATCHED_WITHIN && !isDead(body.bot, entity) && this.#from(entity, distance, running)
      if (!danger || !inSight(body, entity)) continue
      chased ||= danger.sort === 'blow' && distance < AT_HEEL
      dangers.push(danger)
    }
    // A runner is better off running than stopping for a blow, or for an arrow with a blow to follow.
    const heeded = dangers.filter(({ sort }) => !running || sort === 'blast' || (sort === 'shot' && !chased))
    return heeded.sort((a, b) => a.due - b.due)
  }

  /** @param {Entity} entity @param {number} distance @param {boolean} running @returns {Danger | null} */
  #from(entity, distance, running) {
    const { bot, threats } = this.body
    const { attack, speed, provokedBy } = speciesOf(entity)
    const [from, wound] = [entity.position, this.#windUp.get(entity) ?? 0]
    if (attack === 'blast') {
      const lit = metadata(bot, entity, 'swell_dir') > 0
      this.#windUp.set(entity, Math.max(0, wound + (lit ? 1 : -1)))
      const near = distance < (running && !this.raised ? BLAST.running : BLAST.standing)
      return lit && near ? { from, due: FUSE_TICKS - wound - 2, sort: 'blast' } : null
    }
    if (attack === 'ranged') {
      const drawing = Boolean(metadata(bot, entity, 'living_entity_flags') & 1)
      this.#windUp.set(entity, drawing ? wound + 1 : 0)
      const { headYaw = entity.yaw } = /** @type {any} */ (entity)
      if (!drawing || wound > LONGEST_DRAW || !faces(headYaw, from, bot.entity.position)) return null
      return { from, due: Math.max(0, DRAW_TICKS - wound - 2) + (distance - 1) / ARROW_SPEED, sort: 'shot' }
    }
    if (!provokedBy.includes('sight') && !threats.provoked(entity)) return null
    const gap = distance - ARM - (entity.width + bot.entity.width) / 2
    return { from, due: Math.max(0, gap) / (Math.max(1, speed) / 20), sort: 'blow' }
  }
}

module.exports = { Guard }
