// Runs inside the Node process of Python's `javascript` bridge. An uncaught exception there would end the bridge
// without a word, so this file needs no package and holds no bot: it forks shards and carries their mail.
const { fork } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')

/** @type {Map<number, import('node:child_process').ChildProcess>} */
const shards = new Map()
/** @type {string[]} */
let inbox = []
/** @type {(() => void) | null} */
let wake = null

/** @param {number} id @param {string} json */
function deliver(id, json) {
  inbox.push(`${id} ${json}`)
  wake?.()
}

/** @param {number} id @param {{log: string, modules: string, stepped: boolean, speed: number | null}} options */
function start(id, options) {
  /** @param {string} reason */
  const gone = (reason) => {
    if (shards.delete(id)) deliver(id, JSON.stringify({ exited: reason }))
  }
  const log = fs.openSync(options.log, 'a')
  const child = fork(path.join(__dirname, 'shard.js'), [JSON.stringify(options)], {
    stdio: ['ignore', log, log, 'ipc'],
    env: { ...process.env, NODE_PATH: options.modules },
    execArgv: ['--max-semi-space-size=64'],
    // In a process group of its own, the terminal's Ctrl-C cannot reach it, not even while it loads.
    detached: process.platform !== 'win32',
  })
  fs.closeSync(log)
  shards.set(id, child)
  child.on('message', (json) => deliver(id, String(json)))
  child.on('error', (error) => gone(error.message))
  child.on('exit', (code, signal) => gone(signal ? `killed by ${signal}` : `exit status ${code}`))
}

/** Takes lines of "<shard> <start|post|kill> <json>". @param {string} lines */
function submit(lines) {
  for (const line of lines.split('\n')) {
    const [head, number, verb] = /** @type {RegExpExecArray} */ (/^(\d+) (\w+) /.exec(line))
    const id = Number(number)
    const json = line.slice(head.length)
    try {
      if (verb === 'start') start(id, JSON.parse(json))
      // A failed send means that the shard is dying, which its exit reports.
      else if (verb === 'post') shards.get(id)?.send(json, () => {})
      else shards.get(id)?.kill('SIGKILL')
    } catch (error) {
      deliver(id, JSON.stringify({ exited: String(error) }))
    }
  }
}

/** Waits for mail, and gives it as lines of "<shard> <json>". @returns {Promise<string>} */
async function poll() {
  if (inbox.length === 0) await new Promise((resolve) => (wake = () => resolve(null)))
  wake = null
  const lines = inbox.join('\n')
  inbox = []
  return lines
}

// Ctrl-C is Python's to handle: it still needs the bots to end the run cleanly.
process.on('SIGINT', () => {})
process.on('SIGTERM', () => process.exit(0))
process.stdin.on('end', () => process.exit(0))
process.on('exit', () => {
  for (const child of shards.values()) child.kill('SIGKILL')
})

module.exports = { submit, poll }
