// One Node process that holds bots, the embedded world, or both, and answers Python's calls.
const fs = require('node:fs')
const { RealClock, SteppedClock } = require('./clocks')

/** @typedef {{id: number, op: string, bot?: string, args: any}} Call */
/** @typedef {import('../bot/body').Body} Body */

/** A sign of life goes out this often, for Python's wall-clock watchdog. */
const PULSE_TICKS = 100
const RECENT_ENTRIES = 50000

/** @type {{stepped: boolean, speed: number | null}} */
const options = JSON.parse(process.argv[2])
const clock = options.stepped ? new SteppedClock(options.speed) : new RealClock()

/** @type {Map<string, Body>} */
const bodies = new Map()
/** @type {Awaited<ReturnType<typeof import('../world').startWorld>> | null} */
let world = null
/** @type {number | null} */
let journalFile = null
/** The journal's latest entries, for the audit. @type {{seq: number, kind: string, player?: string}[]} */
let recent = []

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
  setImmediate(flush)
}

function flush() {
  process.send?.(JSON.stringify({ number: ++sent, messages: outbox }))
  outbox = []
  urgent = false
}

/** @param {(typeof recent)[number]} entry */
function journal(entry) {
  if (journalFile !== null) fs.writeSync(journalFile, `${JSON.stringify(entry)}\n`)
  if (recent.push(entry) > 2 * RECENT_ENTRIES) recent = recent.slice(RECENT_ENTRIES)
}

/** @type {Record<string, (args: any) => unknown>} */
const operations = {
  pid: () => process.pid,

  cpu_seconds() {
    const { user, system } = process.cpuUsage()
    return (user + system) / 1e6
  },

  async start_world({ journalPath, ...settings }) {
    if (journalPath) journalFile = fs.openSync(journalPath, 'a')
    world = await require('../world').startWorld({ ...settings, onJournal: journal })
    return { port: world.port, rcon_port: world.rconPort }
  },

  async stop_world() {
    const closing = world
    world = null
    await closing?.close()
    if (journalFile !== null) fs.closeSync(journalFile)
    journalFile = null
    recent = []
  },

  witness({ player, after }) {
    const mark = recent.at(-1)?.seq ?? -1
    const since = after === null ? [] : recent.slice(recent.findLastIndex((entry) => entry.seq <= after) + 1)
    // Other players' pickups show whether a gift arrived.
    const entries = since.filter((entry) => entry.player === player || entry.kind === 'picked_up')
    return { mark, player: world?.inspect(player) ?? null, entries }
  },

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

function drained() {
  if (!world) return true
  const far = new Map([...world.sockets].map((socket) => [socket.remotePort, socket]))
  for (const body of bodies.values()) {
    const near = body.socket
    if (!near) return false
    if (near.destroyed || near.writableEnded) continue
    const other = far.get(near.localPort)
    if (other?.writableEnded) continue
    if (!other || other.bytesRead !== near.bytesWritten || near.bytesRead !== other.bytesWritten) return false
  }
  return true
}

process.on('message', (json) => {
  /** @type {{calls: Call[], seen: number, go: boolean}} */
  const batch = JSON.parse(String(json))
  for (const call of batch.calls) answer(call)
  goAfter = batch.go ? batch.seen : -1
  clock.nudge()
})
process.on('SIGINT', () => {})
process.on('disconnect', () => process.exit(0))

clock.run({
  tickWorld: () => world?.tick(),
  afterTick() {
    for (const body of bodies.values()) body.heartbeat()
    if (++ticks % PULSE_TICKS === 0) post({})
  },
  drained,
  mayRun: () => goAfter === sent && !urgent,
})
