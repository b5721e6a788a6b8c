// Runs inside the Node process of Python's `javascript` bridge. An uncaught exception there would end the bridge
// without a word, so this file needs no package and holds no bot: it starts shards and carries their mail.
const { spawn } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { MAIL_FD, readLines } = require('./lines')

const MOST_WAITING = 8

/** @type {Map<number, import('node:child_process').ChildProcess>} */
const shards = new Map()
/** @type {string[]} */
let inbox = []
/** Python's calls of `exchange` that have no answer yet. @type {((lines: string) => void)[]} */
const waiting = []

/** @param {number} id @param {string} json */
function deliver(id, json) {
  inbox.push(`${id} ${json}`)
  answer()
}

function answer() {
  if (waiting.length <= (inbox.length > 0 ? 0 : MOST_WAITING)) return
  waiting.shift()?.(inbox.join('\n'))
  inbox = []
}

/** @param {import('node:child_process').ChildProcess | undefined} child */
const pipeOf = (child) => /** @type {import('node:stream').Duplex | undefined} */ (child?.stdio[MAIL_FD])

/** @param {number} id @param {{log: string, modules: string, stepped: boolean, speed: number | null}} options */
function start(id, options) {
  /** @param {string} reason */
  const gone = (reason) => {
    if (shards.delete(id)) deliver(id, JSON.stringify({ exited: reason }))
  }
  const log = fs.openSync(options.log, 'a')
  // The young generation takes three times this many MB. On the real clock, less is allocated in a second.
  const young = options.stepped ? 32 : 8
  const command = [`--max-semi-space-size=${young}`, path.join(__dirname, 'shard.js'), JSON.stringify(options)]
  const child = spawn(process.execPath, command, {
    stdio: ['ignore', log, log, 'overlapped'],
    env: { ...process.env, NODE_PATH: options.modules },
    // In a process group of its own, the terminal's Ctrl-C cannot reach it, not even while it loads.
    // On Windows it shares the host's hidden console.
    detached: process.platform !== 'win32',
  })
  fs.closeSync(log)
  shards.set(id, child)
  child.on('error', (error) => gone(error.message))
  child.on('exit', (code, signal) => gone(signal ? `killed by ${signal}` : `exit status ${code}`))
  // A broken pipe means that the shard is dying, which its exit reports.
  const pipe = pipeOf(child)?.on('error', () => {})
  if (pipe) readLines(pipe, (json) => shards.has(id) && deliver(id, json))
}

/** @param {number} id @param {'start' | 'post' | 'kill'} verb @param {string} json */
function obey(id, verb, json) {
  try {
    if (verb === 'start') start(id, JSON.parse(json))
    else if (verb === 'post') pipeOf(shards.get(id))?.write(`${json}\n`)
    else shards.get(id)?.kill('SIGKILL')
  } catch (error) {
    deliver(id, JSON.stringify({ exited: String(error) }))
  }
}

/**
 * Takes an order, if there is one, and waits for mail, which it gives as lines of "<shard> <json>". So the answer to
 * one call brings the reply to it or to another, and a round trip is one message each way.
 * @param {Parameters<typeof obey>} [order] @returns {Promise<string>}
 */
function exchange(order) {
  if (order) obey(...order)
  return new Promise((resolve) => {
    waiting.push(resolve)
    answer()
  })
}

// Ctrl-C is Python's to handle: it still needs the bots to end the run cleanly.
process.on('SIGINT', () => {})
process.on('SIGTERM', () => process.exit(0))
process.stdin.on('end', () => process.exit(0))
process.on('exit', () => {
  for (const child of shards.values()) child.kill('SIGKILL')
})

module.exports = { exchange }
