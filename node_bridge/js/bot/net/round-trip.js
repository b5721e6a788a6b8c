// A round trip to the server. Asking for the player's statistics changes nothing, and the server answers in turn
// with everything else, so the answer shows that all sent before it has been read.

/** @typedef {import('../body').Body} Body */

/** How long an answer may take. */
const PATIENCE = 100
/** The category of statistics that counts kills. */
const KILLED = 6

class RoundTrips {
  /** How many ticks the way there and back has lately taken. */
  lag = 0
  /** Each open question, with the tick at which it went out. @type {{sent: number, answered: () => void}[]} */
  #asked = []
  /** Servers send only the figures that have changed. @type {Map<number, number>} */
  #killsByKind = new Map()
  #awaited = false
  /** Whether the server has shown that it keeps any statistics. */
  counts = false

  /** @param {Body} body */
  constructor(body) {
    this.body = body
    body.client.on('statistics', ({ entries }) => {
      this.counts ||= entries.length > 0
      for (const { categoryId, statisticId, value } of entries) {
        if (categoryId === KILLED) this.#killsByKind.set(statisticId, value)
      }
      const question = this.#asked.shift()
      if (question === undefined) return
      this.lag = Math.max(Math.min(body.tick - question.sent, PATIENCE), this.lag - 1)
      question.answered()
      // Without waiting for the next tick, so that a near server costs no game time.
      if (this.#awaited && this.#asked.length === 0) body.advance()
    })
  }

  /** How many of a kind this player had killed, by the last answer. @param {number} entityType */
  kills(entityType) {
    return this.#killsByKind.get(entityType) ?? 0
  }

  /** @param {() => void} [then] @returns {() => boolean} Tells whether the answer has come. */
  ask(then) {
    let come = false
    const answered = () => {
      come = true
      then?.()
    }
    this.#asked.push({ sent: this.body.tick, answered })
    this.body.client.write('client_command', { actionId: 'request_stats' })
    return () => come
  }

  /** @returns {import('../body').Job<boolean>} whether the server answered */
  *roundTrip() {
    const answered = this.ask()
    this.#awaited = true
    try {
      if (yield* this.body.until(answered, PATIENCE)) return true
      // An overloaded server may drop an answer, and each later one would be taken for the one before.
      for (const question of this.#asked.splice(0)) question.answered()
      return false
    } finally {
      this.#awaited = false
    }
  }
}

/** @param {Body} body @returns {import('../body').Job} */
function* catch_up(body) {
  return { confirmed: yield* body.roundTrips.roundTrip() }
}

module.exports = { RoundTrips, catch_up }
