// The moment being shown, and the fetching that keeps it current.
import { lastBy } from './clock.js'
import { Land } from './land.js'
import { source } from './source.js'

/** @typedef {{ story: Api.Story, frame: Api.Frame, books: Api.Books, chat: Api.Lines }} Moment */

const LIVE_POLL_MS = 1000
const IDLE_POLL_MS = 4000
const PLAY_STEP_MS = 125
const TICK_MS = 50
const CHAT_LINES = 200

class Playback {
  /** @type {Moment | null} */
  moment = null
  land = new Land()
  /** The tick asked for. Without one, the page stays with the latest. @type {number | undefined} */
  tick = undefined
  speed = 30
  /** Why the last fetch failed. @type {Error | null} */
  trouble = null
  /** The resident whom the map follows. @type {string | null} */
  followed = null
  changed = () => {}

  /** @type {Api.Story | null} */
  #story = null
  #timer = 0
  #fetching = false
  #stale = false
  #closing = ''
  /** The `tick` for which the moment was fetched. @type {number | undefined} */
  #shown = undefined

  get playing() {
    return this.#timer !== 0
  }

  async poll() {
    await this.#attempt(async () => {
      const [before, story] = [this.#story, await source.story()]
      const sameRun = story.edition === before?.edition && story.manifest?.started === before.manifest?.started
      if (sameRun && story.last_seq === before.last_seq && story.state === before.state && !this.trouble) return
      const land = sameRun ? this.land : new Land()
      await land.learn(await source.terrain(land.lastSeq))
      if (!sameRun) this.#closing = ''
      this.land = land
      this.#story = story
      await this.#refresh()
    })
    if (!source.isReport) setTimeout(() => this.poll(), this.#story?.state === 'running' ? LIVE_POLL_MS : IDLE_POLL_MS)
  }

  /** @param {number} [tick] */
  seek(tick) {
    const story = this.#story
    if (!story) return
    this.tick = tick === undefined || tick >= story.last_tick ? undefined : Math.max(story.first_tick, Math.round(tick))
    if (this.tick === undefined) this.pause()
    this.#attempt(() => this.#refresh())
  }

  play() {
    if (this.playing || !this.#story) return
    let last = performance.now()
    this.#timer = setInterval(() => {
      const now = performance.now()
      this.seek((this.tick ?? Infinity) + (Math.min(now - last, 1000) / TICK_MS) * this.speed)
      last = now
    }, PLAY_STEP_MS)
    this.seek(this.tick ?? this.#story.first_tick)
  }

  pause() {
    clearInterval(this.#timer)
    this.#timer = 0
    this.changed()
  }

  /** @param {string | null} name */
  follow(name) {
    this.followed = name
    this.changed()
  }

  /** @param {() => Promise<void>} work */
  async #attempt(work) {
    try {
      await work()
    } catch (error) {
      this.trouble = /** @type {Error} */ (error)
      if (this.moment) this.tick = this.#shown
      this.pause()
    }
  }

  /** One fetch at a time: dragging the slider skips to where it now is. */
  async #refresh() {
    this.#stale = true
    if (this.#fetching) return
    this.#fetching = true
    try {
      while (this.#stale && this.#story) {
        this.#stale = false
        this.moment = await this.#fetchMoment(this.#story, this.tick)
        this.trouble = null
        // Drawn apart, so that a fault in drawing is not taken for a lost server.
        queueMicrotask(this.changed)
      }
    } finally {
      this.#fetching = false
    }
  }

  /** @param {Api.Story} story @param {number | undefined} tick @returns {Promise<Moment>} */
  async #fetchMoment(story, tick) {
    const closing =
      tick === undefined ? `latest ${story.last_seq}` : `${lastBy(story.series, tick, (sample) => sample.tick)?.seq}`
    const kept = closing === this.#closing && this.moment?.books
    const [frame, books] = await Promise.all([source.frame(tick), kept || source.books(tick)])
    const chat = await source.events({ kind: 'speech', until: frame.seq, limit: CHAT_LINES })
    this.#closing = closing
    this.#shown = tick
    return { story, frame, books, chat }
  }
}

export const playback = new Playback()
