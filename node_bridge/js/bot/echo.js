// A round trip to the server. Asking for the player's statistics changes nothing, and the server answers in turn
// with everything else, so the answer shows that all sent before it has been read.

/** @typedef {import('./body').Body} Body */

/** How long an answer may take. */
const PATIENCE = 100

class Echo {
  /** How many ticks the way there and back has lately taken. */
  lag = 0
  /** The tick at which each open question went out. @type {number[]} */
  #asked = []
  #answers = 0
  #awaited = false

  /** @param {Body} body */
  constructor(body) {
    this.body = body
    body.client.on('statistics', () => {
      const sent = this.#asked.shift()
      if (sent === undefined) return
      this.#answers++
      this.lag = Math.max(body.tick - sent, this.lag - 1)
      // Without waiting for the next tick, so that a near server costs no game time.
      if (this.#awaited && this.#asked.length === 0) body.advance()
    })
  }

  /** @returns {import('./body').Job<boolean>} whether the server answered */
  *roundTrip() {
    const { body } = this
    const answered = this.#answers + this.#asked.push(body.tick)
    body.client.write('client_command', { actionId: 'request_stats' })
    this.#awaited = true
    try {
      return yield* body.until(() => this.#answers >= answered, PATIENCE)
    } finally {
      this.#awaited = false
    }
  }
}

/** @param {Body} body @returns {import('./body').Job} */
function* catch_up(body) {
  return { confirmed: yield* body.echo.roundTrip() }
}

module.exports = { Echo, catch_up }
