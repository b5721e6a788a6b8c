// Keeps a body's clock by the server's reports of the time, and sends Python a pulse.
const { Calendar } = require('./calendar')

/** Vanilla sends the time this often. */
const TIME_TICKS = 20
/** After this many of the bot's own ticks without a report, the server is taken to be silent and not just slow. */
const PATIENCE = { first: 100, later: 600 }

class Clock {
  #calendar = new Calendar()
  #arrived = false
  /** Some servers send the time once, and leave the counting to the client. */
  #silent = false
  #ticksSinceReport = 0
  /** @type {import('vec3').Vec3 | undefined} */
  #lastTold
  /** Called with the first age that is taken; until then the tick is 0. @type {(age: number) => void} */
  onStart = () => {}

  /** @param {import('../body').Body} body */
  constructor(body) {
    this.body = body
  }

  /** Call it once Mineflayer's plugins have loaded. */
  follow() {
    const { body } = this
    body.bot.once('forcedMove', () => {
      this.#arrived = true
    })
    body.bot.on('time', () => {
      // Before the player is in the world, a proxy may be making the time up, and ticks cannot be taken back.
      if (this.#arrived) this.#takeReport()
    })
  }

  /** One of the bot's own ticks has passed. */
  step() {
    if (!this.#arrived) return
    const { body } = this
    const { age } = body.reported
    const waited = this.#ticksSinceReport++
    if (this.#silent) {
      if (++body.tick % TIME_TICKS === 0) this.#pulse(body.tick, body.time, false)
    } else if (waited >= (age < 0 ? PATIENCE.first : PATIENCE.later)) {
      // What came before the arrival is all that there will be.
      if (age < 0) this.#takeReport(waited)
      this.#silent = true
    } else if (age >= 0) body.tick = Math.max(body.tick, age + Math.min(waited, TIME_TICKS))
  }

  /** @param {number} late How many ticks ago it came. */
  #takeReport(late = 0) {
    const { body } = this
    const sent = body.bot.time
    const { age, time } = this.#calendar.read(sent.age ?? 0, sent.time ?? 0, body.tick)
    const skipped = Math.abs(time - body.time) > 2 * TIME_TICKS
    if (body.reported.age < 0) this.onStart(age)
    if (age - body.reported.age === TIME_TICKS) this.#silent = false
    // The age goes back only if the first one was made up, or in a world that has its own.
    body.tick = age < body.reported.age - 2 * TIME_TICKS ? age : Math.max(body.tick, age + late)
    body.reported = { age, time, running: sent.doDaylightCycle ?? true }
    this.#ticksSinceReport = 0
    this.#pulse(age, time, skipped)
  }

  /** @param {number} age @param {number} time @param {boolean} skipped */
  #pulse(age, time, skipped) {
    const { body } = this
    const { position } = body.bot.entity
    const pulse = skipped || age % 100 < TIME_TICKS
    if (pulse || (body.watched && !(this.#lastTold && this.#lastTold.distanceTo(position) < 1))) {
      this.#lastTold = position.clone()
      const urgent = skipped || (pulse && body.watched)
      body.tell({ kind: pulse ? 'pulse' : 'stride', time, position: position.toArray() }, urgent)
    }
  }
}

module.exports = { Clock }
