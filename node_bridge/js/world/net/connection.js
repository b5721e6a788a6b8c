const { createCipheriv, createDecipheriv } = require('node:crypto')
const nbt = require('prismarine-nbt')
const { findFrame } = require('./frame')
const { LastSeen } = require('./last-seen')
const { Outbox } = require('./outbox')
const { translate } = require('./text')

/** @import { Socket } from 'node:net' */
/** @import { Player } from '../player/player' */
/** @import { World } from '../world' */
/** @import { Phase } from './codec' */
/** @import { Text } from './text' */

/** Vanilla times these by the wall, so a slow server sends no fewer. */
const KEEP_ALIVE_SECONDS = 15
const LOGIN_TICKS = 600
const LINGER_TICKS = 100

/** Packets that change nothing which `World.settle` looks at, unless the player lands from a fall. */
const MOVES = new Set(['position', 'position_look', 'look', 'flying', 'tick_end', 'player_input', 'arm_animation'])
/** Packets that can change what another player is, holds or wears. */
const REACHING = new Set(['use_entity', 'chat_command', 'chat_command_signed'])
const CIPHER = 'aes-128-cfb8'
const NOTHING = Buffer.alloc(0)

/**
 * One client's socket. minecraft-protocol's own server always compresses, sets wall-clock timers and writes each
 * packet separately, so only its packet codecs are used here.
 */
class Connection {
  /** @type {Phase} */
  phase = 'handshaking'
  open = true
  linesSent = 0
  lastSeen = new LastSeen()
  /** @type {Player | null} */
  player = null
  /** @type {(name: string, params: any) => void} */
  onPacket = () => {}
  onEnd = () => {}
  #outbox = new Outbox()
  /** @type {Buffer} */
  #unread = NOTHING
  #ticks = 0
  #lastKeepAliveMs = Date.now()
  /** @type {bigint | null} */
  #challenge = null
  /** @type {import('node:crypto').Cipher | null} */
  #cipher = null
  /** @type {import('node:crypto').Decipher | null} */
  #decipher = null

  /** @param {World} world @param {Socket} socket */
  constructor(world, socket) {
    this.world = world
    this.socket = socket
    world.connections.add(this)
    socket.on('data', (bytes) => this.#receive(this.#decipher?.update(bytes) ?? bytes))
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
    if (!this.open) return
    if (this.#outbox.size === 0) this.world.unflushed.add(this)
    this.#outbox.add(frame)
  }

  flush() {
    if (this.#outbox.size === 0) return
    const bytes = this.#outbox.take()
    if (this.socket.writable) this.socket.write(this.#cipher?.update(bytes) ?? bytes)
  }

  /** For all that follows. A client sends nothing more until it has been answered. @param {Buffer} secret */
  encrypt(secret) {
    this.flush()
    this.#cipher = createCipheriv(CIPHER, secret, secret)
    this.#decipher = createDecipheriv(CIPHER, secret, secret)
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
    } else if (this.#keepAliveIsDue()) {
      if (this.#challenge !== null) return this.kick(translate('disconnect.timeout'))
      this.#challenge = BigInt(this.world.age)
      this.send('keep_alive', { keepAliveId: this.#challenge })
    }
  }

  #keepAliveIsDue() {
    const { settings, switches } = this.world
    if (!settings.realTime) return this.#ticks % (KEEP_ALIVE_SECONDS * (switches.set.ticks_per_second ?? 20)) === 0
    const now = Date.now()
    // The wall clock can be set back.
    if (Math.abs(now - this.#lastKeepAliveMs) < KEEP_ALIVE_SECONDS * 1000) return false
    this.#lastKeepAliveMs = now
    return true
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
    const owed = this.#outbox.size
    let offset = 0
    let onlyMoved = true
    let reached = false
    try {
      for (let frame = findFrame(bytes, 0); frame && this.open; frame = findFrame(bytes, offset)) {
        offset = frame.end
        const { name, params } = world.version.decode(this.phase, bytes.subarray(frame.start, frame.end))
        onlyMoved &&= MOVES.has(name)
        reached ||= REACHING.has(name)
        this.onPacket(name, params)
      }
    } catch (error) {
      this.kick(translate('disconnect.genericReason', `Internal Exception: ${String(error).slice(0, 200)}`))
    }
    this.#unread = offset < bytes.length ? bytes.subarray(offset) : NOTHING
    // A fall that hurts shows up as changed metadata.
    const eventful = !onlyMoved || !this.open || world.restyled.size > 0
    if (eventful) world.announceChanges(reached || !this.open ? null : this.player)
    // Telling onlookers at once costs a system call for each. Where it can wait, it goes with the next tick's write.
    if (eventful && !world.settings.realTime) world.flush()
    else if (this.#outbox.size > owed) this.flush()
  }
}

module.exports = { Connection }
