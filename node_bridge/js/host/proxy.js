// A TCP proxy in front of the embedded world that makes bytes late, and keeps their order. It runs on whichever
// timers the shard has, so on the stepped clock a delay is game time and costs none on the wall.
const { once } = require('node:events')
const net = require('node:net')
const { Random } = require('../world/random')

/** @typedef {{latency?: number, jitter?: number}} Delay In milliseconds, there and back. */

/** Jitter is drawn for each such span and not for each read, which the system cuts where it likes. */
const SPAN_MS = 50

class SlowProxy {
  /** The sockets that clients made. @type {Set<net.Socket>} */
  accepted = new Set()
  /** Those that it made to the world. @type {Set<net.Socket>} */
  dialled = new Set()
  #server = net.createServer({ noDelay: true, allowHalfOpen: true }, (socket) => this.#connect(socket))
  #lanes = 0

  /** @param {{host: string, port: number}} world @param {Delay} delay Read anew for each byte. @param {number} seed */
  constructor(world, delay, seed) {
    this.world = world
    this.delay = delay
    this.seed = seed
  }

  /** @param {string} host @param {number} port @returns {Promise<number>} */
  async listen(host, port) {
    await once(this.#server.listen(port, host), 'listening')
    return /** @type {net.AddressInfo} */ (this.#server.address()).port
  }

  close() {
    this.#server.close()
    for (const socket of [...this.accepted, ...this.dialled]) socket.destroy()
  }

  /** @param {net.Socket} client */
  #connect(client) {
    const server = net.connect({ ...this.world, noDelay: true, allowHalfOpen: true })
    this.#carry(client, server, this.accepted)
    this.#carry(server, client, this.dialled)
  }

  /** @param {net.Socket} from @param {net.Socket} to @param {Set<net.Socket>} open */
  #carry(from, to, open) {
    const [lane, began] = [++this.#lanes, performance.now()]
    /** @type {{due: number, deliver: () => void}[]} */
    const queue = []
    const release = () => {
      while (queue.length > 0 && queue[0].due <= performance.now()) queue.shift()?.deliver()
      // The stepped clock fires a timer of 1 ms at once, though its time stands still.
      if (queue.length > 0) setTimeout(release, Math.max(2, queue[0].due - performance.now()))
    }
    /** @param {() => void} deliver */
    const later = (deliver) => {
      const { latency = 0, jitter = 0 } = this.delay
      const now = performance.now()
      const wobble = new Random(this.seed, lane, Math.floor((now - began) / SPAN_MS)).between(-jitter, jitter)
      if (queue.push({ due: now + (latency + wobble) / 2, deliver }) === 1) release()
    }
    open.add(from)
    from.on('data', (bytes) => later(() => to.writable && to.write(bytes)))
    from.on('end', () => later(() => to.end()))
    from.on('error', () => from.destroy())
    from.on('close', () => {
      open.delete(from)
      later(() => to.destroySoon())
    })
  }
}

module.exports = { SlowProxy }
