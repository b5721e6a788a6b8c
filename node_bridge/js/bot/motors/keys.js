// What a game client sends round each tick's move, and Mineflayer does not: before it the keys that are held, if they
// have changed, and after it the end of the tick.
const { rewrite } = require('../net/quirks')

const KEYS = ['forward', 'backward', 'left', 'right', 'jump', 'shift', 'sprint']

class Keys {
  /** As the server was last told. @type {Record<string, boolean>} */
  #held = {}
  #ticking = false

  /** @param {import('../body').Body} body */
  constructor(body) {
    this.body = body
  }

  /** Call it after `replacePhysics` and `correctQuirks`. */
  follow() {
    const { body } = this
    const { client, seat } = body
    // Mineflayer reports the sneak key at once, but alone, which would release all the others.
    rewrite(body, 'player_input', ({ inputs }, write) => {
      this.#held = { ...this.#held, ...inputs }
      write('player_input', { inputs: this.#held })
    })
    const forget = () => {
      this.#held = {}
    }
    client.on('login', forget)
    client.on('respawn', forget)
    const physics = /** @type {any} */ (body.bot.physics)
    const { simulatePlayer } = physics
    physics.simulatePlayer = (/** @type {any} */ state) => {
      this.beginTick()
      const { control, jumpQueued } = state
      const { forward, back, left, right, jump, sprint } = seat.vehicle && seat.hull ? seat.keys : control
      this.#press({ forward, backward: back, left, right, jump: jump || jumpQueued, shift: control.sneak, sprint })
      return simulatePlayer(state)
    }
  }

  /** @param {Record<string, unknown>} keys */
  #press(keys) {
    if (KEYS.every((key) => Boolean(keys[key]) === this.#held[key])) return
    const inputs = Object.fromEntries(KEYS.map((key) => [key, Boolean(keys[key])]))
    this.body.client.write('player_input', { inputs })
  }

  /** Mineflayer has no event after its move. So a tick ends with the turn, or at the next when it makes up late ones. */
  beginTick() {
    this.#endTick()
    this.#ticking = true
    process.nextTick(this.#endTick)
  }

  #endTick = () => {
    const { client, ended } = this.body
    if (this.#ticking && ended === null && client.state === 'play') client.write('tick_end', {})
    this.#ticking = false
  }
}

module.exports = { Keys }
