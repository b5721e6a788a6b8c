// The two ways in which game time passes in a shard.
const { setImmediate: nextTurn, setTimeout: realSleep } = require('node:timers/promises')
const { installVirtualTimers } = require('./timers')

const TICK_MS = 50
const wallMs = () => Number(process.hrtime.bigint()) / 1e6

/**
 * @typedef {object} Clockwork
 * @property {() => void} tickWorld
 * @property {() => void} afterTick
 * @property {() => boolean} drained whether every byte that the world and the bots wrote has been read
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
  /** @param {Clockwork} work */
  async run(work) {
    const pace = new Pace(TICK_MS)
    pace.due = wallMs()
    for (;;) {
      await pace.wait()
      work.tickWorld()
      work.afterTick()
    }
  }

  nudge() {}

  /** @template T @param {() => T} chore */
  async betweenTicks(chore) {
    return chore()
  }
}

/** Moves the world and the bots on together, one tick each time that the sockets have drained. */
class SteppedClock {
  /** @type {(() => void)[]} */
  #chores = []

  /** @param {number | null} speed times real time at most; null for no limit */
  constructor(speed) {
    this.advance = installVirtualTimers()
    this.pace = speed === null ? null : new Pace(TICK_MS / speed)
    /** Tells the clock that `mayRun` may have changed. */
    this.nudge = () => {}
  }

  /** Runs a chore once the bots have heard all that the world has done. @template T @param {() => T} chore @returns {Promise<T>} */
  betweenTicks(chore) {
    const done = new Promise((resolve) => this.#chores.push(() => resolve(null))).then(chore)
    this.nudge()
    return done
  }

  /** @param {Clockwork} work */
  async run(work) {
    const drain = async () => {
      do await nextTurn()
      while (!work.drained())
    }
    for (;;) {
      while (!work.mayRun() && this.#chores.length === 0)
        await new Promise((resolve) => (this.nudge = () => resolve(null)))
      await this.pace?.wait()
      await drain()
      if (this.#chores.length > 0) {
        for (const begin of this.#chores.splice(0)) begin()
        await nextTurn()
      }
      if (!work.mayRun()) continue
      work.tickWorld()
      await drain()
      this.advance(TICK_MS)
      await drain()
      work.afterTick()
    }
  }
}

module.exports = { RealClock, SteppedClock }
