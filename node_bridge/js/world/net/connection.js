const nbt = require('prismarine-nbt')
const { findFrame } = require('./frame')
const { translate } = require('./text')

/** @import { Socket } from 'node:net' */
/** @import { Phase } from '../data/version' */
/** @import { World } from '../world' */
/** @import { Text } from './text' */

/** Vanilla times these by the wall, so a slow server sends no fewer. */
const KEEP_ALIVE_SECONDS = 15
const LOGIN_TICKS = 600
const LINGER_TICKS = 100

/** Packets that change nothing which `World.settle` looks at, unless the player lands from a fall. */
const MOVES = new Set(['position', 'position_look', 'look', 'flying', 'tick_end', 'player_input'])

/**
 * One client's socket. minecraft-protocol's own server always compresses, sets wall-clock timers and writes each
 * packet separately, so only its packet codecs are used here.
 */
class Connection {
  /** @type {Phase} */
  phase = 'handshaking'
  open = true
  linesSent = 0
  /** @type {(name: string, params: any) => void} */
  onPacket = () => {}
  onEnd = () => {}
  /** @type {Buffer[]} */
  #queue = []
  /** @type {Buffer} */
  #unread = Buffer.alloc(0)
  #ticks = 0
  /** @type {bigint | null} */
  #challenge = null

  /** @param {World} world @param {Socket} socket */
  constructor(world, socket) {
    this.world = world
    this.socket = socket
    world.connections.add(this)
    socket.on('data', (bytes) => this.#receive(bytes))
    socket.on('end', () => this.#lose())
    socket.on('close', () => {
      world.connections.delete(this)
      this.#lose()
    })
  }

  /** @param {string} name @param {object} params */
  send(name, params) {
    this.write(this.world.version.encode(this.phase, name, params))
  }

  /** @param {Buffer} frame */
  write(frame) {
    if (this.open && this.#queue.push(frame) === 1) this.world.unflushed.add(this)
  }

  flush() {
    const queue = this.#queue
    if (queue.length === 0) return
    this.#queue = []
    if (this.socket.writable) this.socket.write(queue.length === 1 ? queue[0] : Buffer.concat(queue))
  }

  /** @param {Text} reason */
  kick(reason) {
    if (this.phase === 'play') this.send('kick_disconnect', { reason })
    if (this.phase === 'configuration') this.send('disconnect', { reason })
    if (this.phase === 'login') {
      this.send('disconnect', { reason: JSON.stringify(nbt.simplify(/** @type {any} */ (reason))) })
    }
    this.end()
  }

  /** Half-closes, because destroying a socket with unread input resets it and can lose the last message. */
  end() {
    if (!this.open) return
    this.flush()
    this.open = false
    this.#ticks = 0
    this.socket.end()
    this.onEnd()
  }

  tick() {
    this.#ticks++
    if (!this.open) {
      if (this.#ticks >= LINGER_TICKS) this.socket.destroy()
    } else if (this.phase !== 'play') {
      if (this.#ticks >= LOGIN_TICKS) this.kick(translate('multiplayer.disconnect.slow_login'))
    } else if (this.#ticks % (KEEP_ALIVE_SECONDS * (this.world.switches.set.ticks_per_second ?? 20)) === 0) {
      if (this.#challenge !== null) return this.kick(translate('disconnect.timeout'))
      this.#challenge = BigInt(this.world.age)
      this.send('keep_alive', { keepAliveId: this.#challenge })
    }
  }

  /** @param {bigint} id */
  answerKeepAlive(id) {
    if (id === this.#challenge) this.#challenge = null
    else this.kick(translate('disconnect.timeout'))
  }

  #lose() {
    if (!this.open) return
    this.end()
    this.world.settle()
  }

  /** @param {Buffer} fresh */
  #receive(fresh) {
    if (!this.open) return
    const { world } = this
    const bytes = this.#unread.length > 0 ? Buffer.concat([this.#unread, fresh]) : fresh
    let offset = 0
    let onlyMoved = true
    try {
      for (let frame = findFrame(bytes, 0); frame && this.open; frame = findFrame(bytes, offset)) {
        offset = frame.end
        const { name, params } = world.version.decode(this.phase, bytes.subarray(frame.start, frame.end))
        onlyMoved &&= MOVES.has(name)
        this.onPacket(name, params)
      }
    } catch (error) {
      this.kick(translate('disconnect.genericReason', `Internal Exception: ${String(error).slice(0, 200)}`))
    }
    this.#unread = bytes.subarray(offset)
    // A fall that hurts shows up as changed metadata.
    if (onlyMoved && this.open && world.restyled.size === 0) world.flush()
    else world.settle()
  }
}

module.exports = { Connection }
