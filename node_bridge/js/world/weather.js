/** @import { Player } from './player/player' */
/** @import { World } from './world' */

/** @typedef {'clear' | 'rain' | 'thunder'} Sky */

/** Rain and thunder build up and die down in this many ticks. */
const FULL = 100
/** How long each lasts when the command names no time. */
const USUAL_TICKS = { clear: [0, 0], rain: [12000, 24000], thunder: [3600, 15600] }

/** Only a command brings rain. */
class Weather {
  /** @type {Sky} */
  #sky = 'clear'
  #ticksLeft = 0
  #rain = 0
  #thunder = 0

  /** @param {World} world */
  constructor(world) {
    this.world = world
  }

  get raining() {
    return this.#rain > 0.2 * FULL
  }

  get thundering() {
    return this.#rain * this.#thunder > 0.9 * FULL * FULL
  }

  /** @param {Sky} sky @param {number} [ticks] */
  set(sky, ticks) {
    const [least, most] = USUAL_TICKS[sky]
    this.#sky = sky
    this.#ticksLeft = ticks ?? (most && this.world.random.between(least, most))
  }

  clear() {
    this.set('clear')
  }

  tick() {
    if (this.#ticksLeft > 0 && --this.#ticksLeft === 0) this.#sky = 'clear'
    if (this.#sky === 'clear' && this.#rain + this.#thunder === 0) return
    /** @param {number} level @param {boolean} rising */
    const moved = (level, rising) => Math.max(0, Math.min(FULL, level + (rising ? 1 : -1)))
    const [wasRaining, rain, thunder] = [this.raining, this.#rain, this.#thunder]
    this.#rain = moved(rain, this.#sky !== 'clear')
    this.#thunder = moved(thunder, this.#sky === 'thunder')
    if (this.#rain !== rain) this.#tell('rain_level_change', this.#rain)
    if (this.#thunder !== thunder) this.#tell('thunder_level_change', this.#thunder)
    if (this.raining !== wasRaining) this.#tell(wasRaining ? 'stop_raining' : 'start_raining', 0)
  }

  /** For somebody who has just arrived. @param {Player} player */
  announce(player) {
    if (!this.raining) return
    this.#tell('start_raining', 0, [player])
    this.#tell('rain_level_change', this.#rain, [player])
    this.#tell('thunder_level_change', this.#thunder, [player])
  }

  /** @param {string} reason @param {number} level @param {Player[]} [audience] */
  #tell(reason, level, audience = [...this.world.players]) {
    this.world.broadcast('game_state_change', { reason, gameMode: level / FULL }, audience)
  }

  save() {
    return { sky: this.#sky, ticksLeft: this.#ticksLeft, rain: this.#rain, thunder: this.#thunder }
  }

  /** @param {ReturnType<Weather['save']>} saved */
  restore(saved) {
    this.#sky = saved.sky
    this.#ticksLeft = saved.ticksLeft
    this.#rain = saved.rain
    this.#thunder = saved.thunder
  }
}

module.exports = { Weather }
