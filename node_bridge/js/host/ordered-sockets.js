// Holds back what arrives on the connections inside one shard, and hands it over whole and in a fixed order. How TCP
// cuts the bytes, and which socket the system reports first, then make no difference to the game.

/** @typedef {import('node:net').Socket} Socket */

/** One end of a connection. */
class End {
  /** @type {Buffer[]} */
  #held = []
  #finished = false
  /** @type {(() => void) | null} */
  #finish = null
  closed = false

  /** @param {Socket} socket */
  constructor(socket) {
    this.socket = socket
    this.push = socket.push.bind(socket)
    socket.once('close', () => (this.closed = true))
  }

  /** @param {() => void} onArrival */
  hold(onArrival) {
    this.socket.push = (bytes) => {
      if (bytes === null) {
        this.#finished = true
        this.#finish = () => this.push(null)
      } else this.#held.push(bytes)
      onArrival()
      return true
    }
  }

  get holding() {
    return this.#held.length > 0 || this.#finish !== null
  }

  /** Whether all that the other end has sent is here, its goodbye too. @param {End} other */
  hasAllOf({ socket: other }) {
    if (this.socket.destroyed) return this.closed
    if (this.#finished) return true
    return !other.destroyed && !other.writableEnded && this.socket.bytesRead === other.bytesWritten
  }

  handOver() {
    if (!this.holding) return
    const [held, finish] = [this.#held, this.#finish]
    this.#held = []
    this.#finish = null
    if (this.socket.destroyed) return
    if (held.length > 0) this.push(held.length === 1 ? held[0] : Buffer.concat(held))
    finish?.()
  }
}

class OrderedSockets {
  /** In the order of dialling. `far` is null until it has been accepted. @type {{near: End, far: End | null}[]} */
  #lines = []
  /** @type {WeakSet<Socket>} */
  #known = new WeakSet()

  /**
   * @param {{dialled: () => (Socket | undefined)[], accepted: () => Socket[]}} sockets
   * @param {() => void} onArrival
   */
  constructor(sockets, onArrival) {
    this.sockets = sockets
    this.onArrival = onArrival
  }

  /** Whether nothing is on its way. It must be asked at every turn of the event loop while somebody is dialling. */
  still() {
    for (const socket of this.sockets.dialled()) {
      if (!socket || this.#known.has(socket)) continue
      this.#known.add(socket)
      if (!socket.destroyed) this.#lines.push({ near: new End(socket), far: null })
    }
    let still = true
    let over = false
    for (const line of this.#lines) {
      const { near } = line
      line.far ??= this.#pair(near)
      over ||= near.closed
      still &&= line.far ? near.hasAllOf(line.far) && line.far.hasAllOf(near) : near.closed
    }
    if (over) this.#lines = this.#lines.filter(({ near, far }) => !near.closed || (far && !far.closed))
    return still
  }

  /** @returns {boolean} whether anything was held */
  handOver() {
    const lines = this.#lines
    if (lines.some(({ far }) => far?.holding)) {
      // Each move is told to everybody in sight. Corked, that is one write a player.
      for (const { far } of lines) far?.socket.cork()
      for (const { far } of lines) far?.handOver()
      for (const { far } of lines) far?.socket.uncork()
      return true
    }
    if (!lines.some(({ near }) => near.holding)) return false
    for (const { near } of lines) near.handOver()
    return true
  }

  /** @param {End} near */
  #pair(near) {
    const { connecting, destroyed, localPort, remotePort } = near.socket
    if (connecting || destroyed) return null
    const socket = this.sockets.accepted().find((far) => far.remotePort === localPort && far.localPort === remotePort)
    if (!socket) return null
    const far = new End(socket)
    near.hold(this.onArrival)
    far.hold(this.onArrival)
    return far
  }
}

module.exports = { OrderedSockets }
