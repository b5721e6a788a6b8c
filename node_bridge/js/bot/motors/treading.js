// A player who presses no key sinks. Whatever job is running, or none, a bot in deep water or lava swims up, unless it
// is diving. One that is short of air drops everything, and swims to the nearest.
const { airOf, submerged, swimmerCell, wayToAir } = require('../senses/breath')

/** @typedef {import('../body').Body} Body */
/** @typedef {import('../senses/scan').Cell} Cell */
/** @typedef {import('../senses/terrain').Point} Point */

/** Deeper than any sea. */
const DEEPEST = 128
/** Somebody who is not diving has had enough at this much air, and a diver at this much more than the way back takes. */
const LOW_AIR = 200
const LAST_AIR = 25
/** Drowning is slow. A swim that outlasts the air by this much costs less health than breaking ice while afloat. */
const OVERDRAFT = 120
/** From the cell of the feet to the highest block that an arm reaches. */
const ARM = 5
/** A diver stays down this long after a job, for the next one. */
const LINGER_TICKS = 20
/** What the sneak key does in water in the game, and not in prismarine-physics. */
const SINK = 0.04
const KEYS = /** @type {const} */ (['jump', 'sprint', 'forward'])

/** Whether the bot is in up to its chest, with air above to rise to. @param {Body} body */
function sinking({ bot, terrain }) {
  const { position } = bot.entity
  const [x, chest, z] = [Math.floor(position.x), Math.floor(position.y + 1), Math.floor(position.z)]
  let y = chest
  while (y < chest + DEEPEST && terrain.at(x, y, z).water) y++
  return y > chest && !terrain.at(x, y, z).full
}

/** The block that keeps a body under water, and the height from which to break it. @param {Body} body */
function lidOver(body) {
  const { terrain } = body
  const { x, y, z } = swimmerCell(body)
  let [top, floor] = [y + 1, y]
  while (top < y + DEEPEST && terrain.at(x, top, z).open) top++
  while (top - floor <= ARM && terrain.at(x, floor - 1, z).open) floor--
  // Digging afloat takes five times as long.
  const floored = top - floor <= ARM && !terrain.at(x, floor - 1, z).harmful
  const ice = terrain.at(x, top, z).name === 'ice' && terrain.at(x, top + 1, z).open
  return { cell: /** @type {Cell} */ ([x, top, z]), from: floored ? floor : top - 2, floored, ice }
}

class Treading {
  #pressing = false
  #descending = false
  /** -1 once the head has been out of the water since. */
  #divingUntil = -1
  #gasping = false
  /** @type {{key: string, way: ReturnType<typeof wayToAir>} | null} */
  #known = null

  /** @param {Body} body */
  constructor(body) {
    this.body = body
  }

  /** A job that means to be under water says so, each tick or for some `ticks` ahead. */
  dive(ticks = 0) {
    this.#divingUntil = this.body.tick + ticks + LINGER_TICKS
  }

  get diving() {
    return this.body.tick <= this.#divingUntil
  }

  /** The shortest swim to air from here. */
  get way() {
    const cell = swimmerCell(this.body)
    const key = `${cell.x},${cell.y},${cell.z},${this.body.history.count}`
    if (this.#known?.key !== key) this.#known = { key, way: wayToAir(this.body.terrain, cell) }
    return this.#known.way
  }

  /** Sets the keys for one tick's swim to a height. @param {number} y @param {boolean} floored there is ground at it */
  swimToDepth(y, floored) {
    const { bot } = this.body
    const { position, velocity } = bot.entity
    const drifted = position.y + 3 * velocity.y
    const rising = drifted < y + 0.05 && !(floored && position.y >= y - 0.01)
    bot.setControlState('jump', rising)
    // Mineflayer keeps a press of the key for the next tick, even if it was let go at once.
    Object.assign(bot, { jumpQueued: rising })
    // On the ground, the sneak key would hold it at the edge.
    this.#descending = drifted > y + 0.3 && !bot.entity.onGround
  }

  /** Lets a job take its step, and presses keys afterwards if it must. @param {() => void} step */
  around(step) {
    const { body } = this
    const { bot } = body
    if (this.#pressing) for (const key of KEYS) bot.setControlState(key, false)
    const descended = this.#descending
    this.#pressing = this.#descending = false
    step()
    const { isInWater, isInLava, velocity } = /** @type {any} */ (bot.entity)
    const under = isInWater && submerged(body)
    if (under) this.#watchAir()
    else this.#gasping = false
    if (!under && !this.diving) this.#divingUntil = -1
    const diveOver = this.#divingUntil >= 0 && !this.diving
    if (this.#gasping || (diveOver && this.way)) this.#makeForAir()
    else if ((isInLava || (isInWater && !this.diving && sinking(body))) && !bot.getControlState('jump')) {
      bot.setControlState('jump', true)
      this.#pressing = true
    }
    if (descended || this.#descending) bot.setControlState('sneak', this.#descending)
    if (isInWater && bot.getControlState('sneak')) velocity.y -= SINK
  }

  #watchAir() {
    const air = airOf(this.body)
    // The first second is for a body that has only fallen in, or whose surroundings have yet to arrive.
    if (this.#gasping || air > 280) return
    const needed = (this.way?.ticks ?? Number.POSITIVE_INFINITY) + LAST_AIR
    if (air > needed && (this.#divingUntil >= 0 || air > LOW_AIR)) return
    this.#gasping = true
    this.body.tell({ kind: 'breathless' }, true)
  }

  /** The lid, if breaking it is a better hope than any swim. */
  #lidToBreak() {
    const { way } = this
    if (way && way.ticks <= airOf(this.body) + OVERDRAFT) return null
    const lid = lidOver(this.body)
    return way && !lid.ice ? null : lid
  }

  #makeForAir() {
    const { bot, terrain } = this.body
    this.#pressing = true
    this.#divingUntil = 0
    this.#descending = false
    for (const key of KEYS) bot.setControlState(key, false)
    const lid = this.#lidToBreak()
    if (lid) return this.swimToDepth(lid.from, lid.floored)
    const { x, y, z } = this.way?.cells[0] ?? swimmerCell(this.body)
    const { position, velocity } = bot.entity
    const [dx, dz] = [x + 0.5 - position.x - 2 * velocity.x, z + 0.5 - position.z - 2 * velocity.z]
    if (Math.hypot(dx, dz) > 0.15) {
      bot.look(Math.atan2(-dx, -dz), 0, true)
      bot.setControlState('forward', true)
    }
    if (terrain.at(x, y + 1, z).water) this.swimToDepth(y, !terrain.at(x, y - 1, z).open)
    else bot.setControlState('jump', true)
  }

  /** Swims to air, or else into place for breaking the `lid`. @returns {import('../body').Job<{lid: Cell | null}>} */
  *comeUp() {
    const { body } = this
    for (let waited = 0; waited < 600 && submerged(body); waited++) {
      this.#gasping = true
      body.paused = body.tick
      const lid = this.#lidToBreak()
      const { position, onGround } = body.bot.entity
      if (lid && (lid.floored ? onGround : position.y > lid.cell[1] - ARM)) return { lid: lid.cell }
      yield
    }
    return { lid: null }
  }
}

module.exports = { Treading }
