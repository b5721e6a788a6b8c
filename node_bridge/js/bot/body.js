// One Mineflayer bot: its login, its clock, and the one motor job that it runs at a time.
const net = require('node:net')
require('./net/game-data')
const mineflayer = require('mineflayer')
const { IN_ANY_DIMENSION, jobs, queries } = require('./calls')
const { Clock } = require('./senses/clock')
const { keepChunks } = require('./senses/chunks')
const { Client } = require('./net/client')
const { Dimension } = require('./senses/dimension')
const { RoundTrips } = require('./net/round-trip')
const { Doors } = require('./motors/doors')
const { History } = require('./senses/history')
const { Livestock } = require('./senses/livestock')
const { followMarks } = require('./senses/marks')
const { followOffers } = require('./motors/trading')
const { Effects } = require('./senses/effects')
const { Gaze } = require('./motors/gaze')
const { Guard } = require('./motors/guarding')
const { Keys } = require('./motors/keys')
const { People } = require('./senses/people')
const { Seat } = require('./motors/seat')
const { Shots } = require('./senses/shots')
const { followMoves } = require('./senses/motion')
const { listen, plainText } = require('./senses/news')
const { replacePhysics } = require('./motors/physics')
const { correctQuirks, knownAs } = require('./net/quirks')
const { encryptWithoutAccount } = require('./net/lan-host')
const { acknowledgeChat } = require('./net/seen-chat')
const { completeRegistries } = require('./net/registries')
const { Dialogs, keepCookies, refuseCodeOfConduct, refuseTransfers } = require('./net/requests')
const { snapshot } = require('./senses/snapshot')
const { Slots } = require('./senses/slots')
const { Spared } = require('./path/spared')
const { Tap } = require('./net/tap')
const { Terrain } = require('./senses/terrain')
const { Threats } = require('./senses/threats')
const { Treading } = require('./motors/treading')
const { surviveUnreadable } = require('./net/unreadable')

/**
 * A motor job yields once a tick. Cancelling it runs its `finally` blocks.
 * @template [T=object]
 * @typedef {Generator<void, T, void>} Job
 */
/** @typedef {(event: {kind: string, [field: string]: unknown}, urgent: boolean) => void} Tell */

const LOGIN_TICKS = 600
/** How long the whole inventory is waited for. Some servers send it slot by slot, and so nothing for an empty one. */
const INVENTORY_TICKS = 20
/** Of Mineflayer's plugins. The others offer actions that are not trusted, or follow what nothing here reads. */
const PLUGINS =
  'blocks chat entities game health inventory kick physics resource_pack settings simple_inventory spawn_point time'

/** @param {string} message @param {string} code */
const failure = (message, code) => Object.assign(new Error(message), { code })

class Body {
  /**
   * @param {string} name
   * @param {{host: string, port: number, version: string, auth: 'offline' | 'microsoft', acceptsConduct?: boolean}} server
   * @param {Tell} tell
   */
  constructor(name, server, tell) {
    // Left to itself, Mineflayer connects before its plugins have loaded, and a quick server's login outruns them.
    // It asks to connect once the account is signed in, which offline is at once.
    this.signedIn = false
    let connect = () => {}
    const signIn = new Promise((resolve) => (connect = () => resolve(null)))
    signIn.then(() => (this.signedIn = true))
    /** @param {{verification_uri: string, user_code: string}} device */
    const onMsaCode = (device) =>
      this.tell({ kind: 'sign_in', url: device.verification_uri, code: device.user_code }, true)
    const plugins = Object.fromEntries(PLUGINS.split(' ').map((plugin) => [plugin, true]))
    const habits = { respawn: false, logErrors: false, connect, onMsaCode }
    const lean = { Client: /** @type {any} */ (Client), plugins, loadInternalPlugins: false }
    this.bot = mineflayer.createBot({ ...server, ...habits, ...lean, version: knownAs(server.version), username: name })
    this.client = this.bot._client
    this.tap = new Tap(this)
    this.terrain = new Terrain(this.bot)
    this.slots = new Slots(this)
    this.spared = new Spared()
    this.roundTrips = new RoundTrips(this)
    this.history = new History(this)
    this.treading = new Treading(this)
    this.guard = new Guard(this)
    this.seat = new Seat(this)
    this.keys = new Keys(this)
    this.dialogs = new Dialogs(this)
    /** @type {Shots | null} */
    this.shots = null
    /** The hand whose bow is drawn or whose shield is raised. @type {'main' | 'off' | null} */
    this.wielding = null
    /** The name of the latest job. */
    this.doing = ''
    /** How often each kind of thing has happened, for jobs that wait on one. @type {Record<string, number>} */
    this.seen = {}
    /** @type {Tell} */
    this.tell = (event, urgent) => {
      this.note(event.kind)
      tell({ ...event, tick: this.tick }, urgent)
    }
    /** The server's age, run on between its reports but never past the next: on a slow server it slows too. */
    this.tick = 0
    this.reported = { age: -1, time: 0, running: true }
    this.clock = new Clock(this)
    /** With whatever else is angry at the bot. @type {Set<import('prismarine-entity').Entity>} */
    this.monsters = new Set()
    this.threats = new Threats(this)
    this.effects = new Effects()
    /** The names in each registry that the server sent, in the order of their numbers. @type {Map<string, string[]>} */
    this.registries = new Map()
    /** The creature that the bot last went after, which it keeps track of however many others there are. */
    this.quarry = -1
    /** Where the bot has stood, by the search's keys. @type {Set<number>} */
    this.trodden = new Set()
    /** The last tick at which a trip stood still on purpose, which is no stall. */
    this.paused = 0
    /** @type {import('./path/overland').Journey | null} */
    this.journey = null
    this.doors = new Doors(this)
    this.livestock = new Livestock(this)
    this.people = new People(this)
    /** Ore that has been in sight, by cell. @type {Set<string>} */
    this.spotted = new Set()
    /** Whether a map is being drawn from what it sees. */
    this.watched = false
    /** Whether it tells which animals are penned. */
    this.guest = false
    this.hardcore = false
    this.seedHash = ''
    this.peaceful = false
    this.missedBeats = 0
    this.sequence = 0
    this.acknowledged = 0
    /** @type {string | null} */
    this.ended = null
    /** @type {{steps: Job, succeed: (result: object) => void, fail: (error: Error) => void} | null} */
    this.job = null
    /** Whether the job is about the land that the bot is in. */
    this.jobIsLocal = false
    this.joined = new Promise((resolve, reject) => this.start(this.arrive(), resolve, reject))
    this.watchConnection(server.auth !== 'offline')
    this.bot.once('inject_allowed', () => {
      setImmediate(async () => {
        this.wire()
        await signIn
        if (this.ended === null) this.client.setSocket(net.connect(server.port, server.host))
      })
    })
    keepCookies(this)
    refuseTransfers(this, server)
    if (!server.acceptsConduct) refuseCodeOfConduct(this)
    completeRegistries(this)
    this.dimension = new Dimension(this)
    listen(this)
  }

  /** @returns {import('node:net').Socket | undefined} */
  get socket() {
    return this.client.socket
  }

  /** Ticks since the first dawn. */
  get time() {
    const { age, time, running } = this.reported
    return running ? time + Math.max(0, this.tick - age) : time
  }

  /** @param {string} kind */
  note(kind) {
    this.seen[kind] = (this.seen[kind] ?? 0) + 1
  }

  /** @param {string} cause */
  lose(cause) {
    if (this.ended !== null) return
    const reason = this.dialogs.explain(cause)
    this.ended = reason
    this.tell({ kind: 'disconnected', reason }, true)
    this.finish((job) => job.fail(failure(reason, 'DISCONNECTED')))
  }

  /** @param {boolean} hasAccount */
  watchConnection(hasAccount) {
    const fromLan = hasAccount ? () => false : encryptWithoutAccount(this)
    this.bot.on('kicked', (reason) => {
      this.lose(`kicked${fromLan(reason) ? ' from a LAN world' : ''}: ${plainText(this.bot, reason)}`)
    })
    this.bot.on('end', (reason) => this.lose(`connection closed (${reason})`))
    this.bot.on('error', (/** @type {NodeJS.ErrnoException} */ error) => {
      const reason = error.message || String(error.code)
      const fatal = error.syscall || error instanceof AggregateError || !this.signedIn
      if (fatal) this.lose(reason)
      else console.error(this.bot.username, error)
    })
  }

  wire() {
    const client = /** @type {any} */ (this.client)
    keepChunks(this.terrain, client)
    followMoves(this.bot, client)
    followMarks(this.bot, client)
    this.people.followSwings(client)
    followOffers(this)
    replacePhysics(this)
    correctQuirks(this)
    acknowledgeChat(this)
    surviveUnreadable(this)
    this.effects.follow(this)
    this.seat.follow()
    this.keys.follow()
    this.shots = new Shots(this)
    const gaze = new Gaze(this)
    this.bot.on('physicsTick', () => {
      this.missedBeats = 0
      if (this.tick % 2 === 0) this.threats.watch()
      this.treading.around(() => this.step())
      this.guard.watch()
      gaze.avert()
    })
    this.clock.follow()
    // Mineflayer's own `game.hardcore` stays false.
    this.client.on('login', ({ isHardcore, worldState }) => {
      this.seedHash = String(worldState.hashedSeed)
      this.hardcore = Boolean(isHardcore)
    })
    // Mineflayer's own `game.difficulty` stays undefined.
    this.client.on('difficulty', ({ difficulty }) => {
      this.peaceful = difficulty === 'peaceful'
    })
    this.client.on('acknowledge_player_digging', ({ sequenceId }) => {
      this.acknowledged = Math.max(this.acknowledged, sequenceId)
    })
  }

  /** @returns {Job} */
  *arrive() {
    // A person may take minutes over a device code.
    while (!this.signedIn) yield
    for (let waited = 0; waited < LOGIN_TICKS; waited++) {
      yield
      const spawned = this.bot.health !== undefined && this.reported.age >= 0
      if (spawned && this.terrain.loadedAround(this.bot.entity.position)) {
        yield* this.until(() => this.slots.sentWhole, INVENTORY_TICKS)
        yield* this.roundTrips.roundTrip()
        return {
          name: this.client.username,
          hardcore: this.hardcore,
          seed_hash: this.seedHash,
          spectator: this.bot.game.gameMode === 'spectator',
        }
      }
    }
    throw failure(this.dialogs.explain('the server did not finish the login within 30 s'), 'DISCONNECTED')
  }

  /** @returns {Job} */
  *respawn() {
    const { bot } = this
    let moved = false
    const arrived = () => {
      moved = true
    }
    bot.once('forcedMove', arrived)
    try {
      bot.respawn()
      const back = () => moved && bot.health > 0 && this.terrain.loadedAround(bot.entity.position)
      return { confirmed: yield* this.until(back, LOGIN_TICKS) }
    } finally {
      bot.off('forcedMove', arrived)
    }
  }

  /** On leaving a dimension. Python cancels the job once it hears of that, and until then it must do nothing. */
  forgetLand() {
    for (const known of [this.trodden, this.spotted, this.monsters]) known.clear()
    this.doors.forget()
    this.people.forget()
    this.quarry = -1
    this.journey = null
    this.history.forget()
    if (!this.job || !this.jobIsLocal) return
    this.job.steps.return({})
    this.job.steps = this.awaitCancel()
  }

  /** @returns {Job} */
  *awaitCancel() {
    yield* this.until(() => false, LOGIN_TICKS)
    throw failure('the dimension changed', 'CANCELLED')
  }

  /** Mineflayer's physics stops before spawning, after death and in unloaded chunks. Jobs must end all the same. */
  heartbeat() {
    if (++this.missedBeats <= 2) return
    if (this.bot.health !== undefined) this.keys.beginTick()
    this.step()
  }

  step() {
    this.clock.step()
    this.advance()
  }

  advance() {
    if (!this.job) return
    try {
      const { done, value } = this.job.steps.next()
      if (done) this.finish((job) => job.succeed({ ...value, senses: snapshot(this) }))
    } catch (error) {
      this.finish((job) => job.fail(/** @type {Error} */ (error)))
    }
  }

  /** @param {(job: NonNullable<Body['job']>) => void} reply */
  finish(reply) {
    const job = this.job
    if (!job) return
    this.job = null
    job.steps.return({})
    reply(job)
  }

  cancel() {
    this.finish((job) => job.fail(failure('cancelled', 'CANCELLED')))
  }

  /** @param {Job} steps @param {(result: object) => void} succeed @param {(error: Error) => void} fail */
  start(steps, succeed, fail) {
    this.cancel()
    this.job = { steps, succeed, fail }
    this.advance()
  }

  /** @param {string} op @param {any} args @param {(result: unknown) => void} succeed @param {(error: Error) => void} fail */
  call(op, args, succeed, fail) {
    this.guest = args.guest ?? this.guest
    if (args.spared) args.spared = this.spared.after(args.spared)
    if (this.ended !== null) fail(failure(this.ended, 'DISCONNECTED'))
    else if (op in jobs) {
      this.doing = op
      this.guard.makeWayFor(op)
      this.jobIsLocal = !IN_ANY_DIMENSION.has(op)
      this.start(jobs[op](this, args), succeed, fail)
    } else succeed(queries[op](this, args))
  }

  /** Waits for a condition. @param {() => unknown} condition @param {number} ticks @returns {Job<boolean>} */
  *until(condition, ticks) {
    const deadline = this.tick + ticks
    while (!condition()) {
      if (this.tick >= deadline) return false
      yield
    }
    return true
  }

  /** @param {string} [reason] Given when the server, and not the bot's owner, is why it leaves. */
  leave(reason) {
    if (reason) this.lose(reason)
    this.cancel()
    this.ended ??= 'left the game'
    if (this.socket) this.bot.end()
    this.socket?.destroy()
  }
}

module.exports = { Body }
