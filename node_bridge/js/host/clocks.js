// The two ways in which game time passes in a shard.
const { setImmediate: nextTurn, setTimeout: realSleep } = require('node:timers/promises')
const { OrderedSockets } = require('./ordered-sockets')
const { installVirtualTimers } = require('./timers')

const TICK_MS = 50
const wallMs = () => Number(process.hrtime.bigint()) / 1e6

/**
 * @typedef {object} Clockwork
 * @property {() => void} tickWorld
 * @property {() => void} afterTick
 * @property {() => boolean} takeCalls begins those that Python has sent, and says whether there was word from it
 * @property {() => void} sendMail if any of it is urgent
 * @property {OrderedSockets['sockets']} sockets both ends of the connections to the world of this shard
 * @property {() => boolean} mayRun whether Python waits on the clock and owes no step
 */

/** Keeps ticks a set wall time apart. After a stall it starts afresh, as vanilla does, rather than sprint. */
class Pace {
  /** @param {number} interval */
  constructor(interval) {
    this.interval = interval
    this.due = 0
  }

  async wait() {
    const now = wallMs()
    this.due = Math.max(this.due + this.interval, now - 10 * this.interval)
    await (this.due > now ? realSleep(this.due - now) : nextTurn())
  }
}

/** Twenty ticks a second, whatever Python does. */
class RealClock {
  #nudged = false

  /** @param {Clockwork} work */
  constructor(work) {
    this.work = work
  }

  async run() {
    const { work } = this
    const pace = new Pace(TICK_MS)
    pace.due = wallMs()
    for (;;) {
      await pace.wait()
      work.tickWorld()
      work.afterTick()
    }
  }

  /** Tells the clock that there are calls or mail. */
  nudge() {
    if (this.#nudged) return
    this.#nudged = true
    setImmediate(() => {
      this.#nudged = false
      this.work.takeCalls()
      this.work.sendMail()
    })
  }

  /** @template T @param {() => T} chore */
  async betweenTicks(chore) {
    return chore()
  }
}

/**
 * Moves the world and the bots on together. Calls are taken, and mail is sent, only when all has come to rest, so
 * what happens does not depend on how long anything took.
 */
class SteppedClock {
  /** @type {(() => void)[]} */
  #chores = []
  /** @type {(() => void) | null} */
  #wake = null

  /** @param {Clockwork} work @param {number | null} speed times real time at most; null for no limit */
  constructor(work, speed) {
    this.work = work
    this.timers = installVirtualTimers(() => this.nudge())
    this.sockets = new OrderedSockets(work.sockets, () => this.nudge())
    this.pace = speed === null ? null : new Pace(TICK_MS / speed)
  }

  /** Tells the clock that there are calls, mail or bytes. */
  nudge() {
    this.#wake?.()
    this.#wake = null
  }

  /** Runs a chore once the bots have heard all that the world has done. @template T @param {() => T} chore @returns {Promise<T>} */
  betweenTicks(chore) {
    const done = new Promise((resolve) => this.#chores.push(() => resolve(null))).then(chore)
    this.nudge()
    return done
  }

  async run() {
    const { work } = this
    for (;;) {
      await this.#comeToRest()
      if (this.#chores.length > 0) for (const begin of this.#chores.splice(0)) begin()
      else if (work.takeCalls()) continue
      else if (work.mayRun()) await this.#tick()
      else {
        work.sendMail()
        await new Promise((resolve) => (this.#wake = () => resolve(null)))
      }
    }
  }

  async #tick() {
    if (this.pace) await this.pace.wait()
    this.work.tickWorld()
    await this.#comeToRest()
    this.timers.advance(TICK_MS)
    await this.#comeToRest()
    this.work.afterTick()
  }

  async #comeToRest() {
    do await nextTurn()
    while (!this.sockets.still() || this.timers.runSoon() || this.sockets.handOver())
  }
}

module.exports = { RealClock, SteppedClock }
