// One Node process that holds bots, the embedded world, or both, and answers Python's calls.
const net = require('node:net')
const { monitorEventLoopDelay } = require('node:perf_hooks')
const { renewBudget } = require('../bot/path/search-budget')
const { readSave, writeSave } = require('../world/saving/file')
const { RealClock, SteppedClock } = require('./clocks')
const { Journal } = require('./journal')
const { MAIL_FD, readLines } = require('./lines')
const { SlowProxy } = require('./proxy')

/** @typedef {{id: number, op: string, bot?: string, args: any}} Call */
/** @typedef {import('../bot/body').Body} Body */

/** A sign of life goes out this often, for Python's wall-clock watchdog. */
const PULSE_TICKS = 100
const TICKS_PER_SECOND = 20

/** @type {{stepped: boolean, speed: number | null}} */
const options = JSON.parse(process.argv[2])
const pipe = new net.Socket({ fd: MAIL_FD })

const delays = monitorEventLoopDelay({ resolution: 1 })

/** @type {Map<string, Body>} */
const bodies = new Map()
/** @type {Awaited<ReturnType<typeof import('../world').startWorld>> | null} */
let world = null
/** @type {SlowProxy | null} */
let proxy = null
let journal = new Journal(null)

/** @type {{calls: Call[], seen: number, go: boolean}[]} */
const inbox = []
/** @type {object[]} */
let outbox = []
let urgent = false
let sent = 0
let goAfter = -1
let ticks = 0

/** Urgent mail holds the stepped clock until Python has seen it. The rest rides along with the next urgent mail. */
function post(/** @type {object} */ message, isUrgent = true) {
  outbox.push(message)
  if (urgent || (!isUrgent && options.stepped)) return
  urgent = true
  clock.nudge()
}

function sendMail() {
  if (!urgent) return
  pipe.write(`${JSON.stringify({ number: ++sent, messages: outbox })}\n`)
  outbox = []
  urgent = false
}

/** @type {Record<string, (args: any) => unknown>} */
const operations = {
  pid: () => process.pid,

  cpu_seconds() {
    const { user, system } = process.cpuUsage()
    return (user + system) / 1e6
  },

  /** In milliseconds of real time, since it was last asked. The watch begins with the first question. */
  longest_stall() {
    const longest = delays.max / 1e6
    delays.reset()
    delays.enable()
    return longest
  },

  census: () => require('./census').census([...bodies.values()], world, 'timers' in clock ? clock.timers.count() : 0),

  pause: ({ ms }) => new Promise((resolve) => setTimeout(resolve, ms)),

  async start_world({ journalPath, savePath, ...settings }) {
    const snapshot = savePath ? readSave(savePath) : undefined
    journal = new Journal(journalPath)
    const resuming = snapshot && { snapshot, journalSeq: journal.mend() }
    const onJournal = journal.add.bind(journal)
    const hidden = 'latency' in settings.switches || 'jitter' in settings.switches ? { port: 0 } : null
    world = await require('../world').startWorld({ ...settings, ...resuming, ...hidden, onJournal })
    proxy = hidden && new SlowProxy({ host: settings.host, port: world.port }, world.switches.set, settings.seed)
    const port = proxy ? await proxy.listen(settings.host, settings.port) : world.port
    return { port, rcon_port: world.rconPort, seed: snapshot?.seed ?? settings.seed }
  },

  save_world: ({ path }) =>
    clock.betweenTicks(() => {
      const snapshot = /** @type {NonNullable<typeof world>} */ (world).snapshot()
      writeSave(path, snapshot)
      const dead = snapshot.players.filter((player) => player.hasDied).map((player) => player.name)
      return { tick: snapshot.age, time: snapshot.dayTime, dead }
    }),

  async stop_world() {
    const closing = world
    world = null
    proxy?.close()
    proxy = null
    await closing?.close()
    journal.close()
  },

  flip(values) {
    if (values.latency && !proxy) throw new Error('Latency needs a world that was started with some, even 0.')
    world?.switches.flip(values)
  },

  losses: () => ({ tick: world?.age ?? 0, losses: world?.losses() ?? {} }),

  command: ({ text }) => world?.command(text),

  blocks: ({ cells, dimension }) => cells.map((/** @type {number[]} */ cell) => world?.blockAt(cell, dimension)),

  dark_floors: ({ centre, radius, height, dimension }) => world?.darkFloors(centre, radius, height, dimension),

  witness({ player, after, receivers, entity, everybody }) {
    const { mark } = journal
    const since = after === null ? [] : journal.since(after)
    const entries = since.filter(
      (entry) =>
        everybody || entry.player === player || (entry.kind === 'picked_up' && receivers.includes(entry.player)),
    )
    const history = entity === null ? [] : journal.about(entity)
    const whole = after === null || journal.reaches(after)
    return { mark, tick: world?.age ?? 0, player: world?.inspect(player) ?? null, entries, whole, history }
  },

  block_detail: ({ cell, state, dimension }) => world?.blockDetail(cell, state, dimension),
  writings: ({ player, cell }) => world?.writings(player, cell),

  has_played: ({ player }) => world?.hasPlayed(player),
  vicinity: ({ player, radius }) => world?.vicinity(player, radius),

  join({ name, ...server }) {
    const { Body } = require('../bot/body')
    const body = new Body(name, server, (event, isUrgent) => post({ bot: name, event }, isUrgent))
    bodies.set(name, body)
    return body.joined
  },

  leave({ name }) {
    bodies.get(name)?.leave()
    bodies.delete(name)
  },
}

/** @param {Call} call */
function answer({ id, op, bot, args }) {
  /** @param {unknown} result */
  const succeed = (result) => post({ id, result: result ?? null })
  /** @param {any} error */
  const fail = (error) => {
    if (!error.code) console.error(error)
    post({ id, error: { message: String(error.message), code: error.code ?? null, port: error.port ?? null } })
  }
  try {
    if (bot !== undefined) return /** @type {Body} */ (bodies.get(bot)).call(op, args, succeed, fail)
    const result = operations[op](args)
    if (result instanceof Promise) result.then(succeed, fail)
    else succeed(result)
  } catch (error) {
    fail(error)
  }
}

function takeCalls() {
  if (inbox.length === 0) return false
  for (const batch of inbox.splice(0)) {
    for (const call of batch.calls) answer(call)
    goAfter = batch.go ? batch.seen : -1
  }
  return true
}

/** @type {import('./clocks').Clockwork} */
const work = {
  tickWorld() {
    const rate = world?.switches.set.ticks_per_second ?? TICKS_PER_SECOND
    if ((ticks * rate) % TICKS_PER_SECOND < rate) world?.tick()
  },
  afterTick() {
    renewBudget()
    for (const body of bodies.values()) body.heartbeat()
    if (++ticks % PULSE_TICKS === 0) post({})
  },
  takeCalls,
  sendMail,
  sockets: {
    dialled: () => (world ? [...bodies.values()].map((body) => body.socket).concat([...(proxy?.dialled ?? [])]) : []),
    accepted: () => [...(world?.sockets ?? []), ...(proxy?.accepted ?? [])],
  },
  mayRun: () => goAfter === sent && !urgent,
}
const clock = options.stepped ? new SteppedClock(work, options.speed) : new RealClock(work)

readLines(pipe, (json) => {
  inbox.push(JSON.parse(json))
  clock.nudge()
})
for (const end of ['end', 'error']) pipe.on(end, () => process.exit(0))
process.on('SIGINT', () => {})
clock.run()
