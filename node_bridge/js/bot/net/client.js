// minecraft-protocol's client without its streams. Those pass each packet through up to four transforms, end every
// read by throwing an error, and write each packet by itself. Here a read is one loop, and a turn's writes are one.
const { createCipheriv, createDecipheriv } = require('node:crypto')
const { deflateSync, unzipSync, constants } = require('node:zlib')
const gameData = require('minecraft-data')
const { Codec, Cursor, varIntSize, writeVarInt } = require('./codec')
const { correctItemFormats } = require('./item-formats')

/** @type {any} */
const Library = require('minecraft-protocol').Client

/**
 * Does what Mineflayer would do with a packet, straight from its bytes, or declines.
 * @typedef {(fields: Cursor, end: number) => boolean} Shortcut
 */

const CIPHER = 'aes-128-cfb8'
// Vanilla's limits.
const LONGEST_FRAME = 2 ** 21 - 1
const INFLATING = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: 2 ** 23 }
const LONGEST_BUNDLE = 4096

/** A bot that stands still sends only these. They wait for its next packet, so that it costs no write at every tick. */
const UNHURRIED = 'tick_end'
const MOST_WAITING = 20

const NOTHING = Buffer.alloc(0)

class Client extends Library {
  /** @type {Buffer} */
  #unread = NOTHING
  /** @type {Buffer[]} */
  #unsent = []
  /** The packets of a bundle whose end has not come. @type {Buffer[] | null} */
  #bundle = null
  /** @type {import('node:crypto').Cipher | null} */
  cipher = null
  /** @type {import('node:crypto').Decipher | null} */
  decipher = null
  #threshold = -1
  #flushDue = false
  /** @type {Map<string, Shortcut>} */
  #shortcuts = new Map()
  /** Those of this state, by number. @type {(Shortcut | undefined)[]} */
  #ready = []
  #overheard = false

  /** @param {unknown[]} options */
  constructor(...options) {
    super(...options)
    correctItemFormats(gameData(this.version))
    // More than ten senses listen for a login, which is no leak.
    this.setMaxListeners(32)
    this.incoming = this.#codec(this.deserializer, 'toClient')
    this.outgoing = this.#codec(this.serializer, 'toServer')
    this.on('state', () => {
      this.incoming = this.#codec(this.deserializer, 'toClient')
      this.outgoing = this.#codec(this.serializer, 'toServer')
      this.#index()
    })
  }

  /** @param {{proto: object}} stream @param {string} way */
  #codec({ proto }, way) {
    return Codec.of(proto, /** @type {any} */ (gameData(this.version)).protocol[this.state][way].types)
  }

  #index() {
    this.#ready = this.state === 'play' ? this.incoming.names.map((name) => this.#shortcuts.get(name)) : []
  }

  /** Unless `packet` is listened to, its listeners hear only what the shortcut declines. @param {string} name @param {Shortcut} take */
  shortcut(name, take) {
    this.#shortcuts.set(name, take)
    this.#index()
  }

  /** @param {import('node:net').Socket} socket */
  setSocket(socket) {
    super.setSocket(socket)
    socket.unpipe(this.splitter)
    socket.on('data', (bytes) => this.#receive(bytes)).resume()
    this.#flush()
  }

  /** @param {Buffer} secret */
  setEncryption(secret) {
    if (this.cipher) return void this.emit('error', new Error('The server asked for encryption twice.'))
    this.#flush()
    this.cipher = createCipheriv(CIPHER, secret, secret)
    this.decipher = createDecipheriv(CIPHER, secret, secret)
  }

  /** @param {number} threshold Negative for none. */
  setCompressionThreshold(threshold) {
    this.#threshold = threshold
  }

  /** @param {Buffer} arrived */
  #receive(arrived) {
    const fresh = this.decipher?.update(arrived) ?? arrived
    const bytes = this.#unread.length > 0 ? Buffer.concat([this.#unread, fresh]) : fresh
    const cursor = new Cursor(bytes, 0)
    this.#overheard = this.listenerCount('packet') > 0
    let done = 0
    while (done < bytes.length) {
      cursor.at = done
      const length = cursor.varInt()
      if (length < 0 || length > LONGEST_FRAME) {
        return void this.socket.destroy(new Error('The server sent something that is not a packet.'))
      }
      if (cursor.at + length > bytes.length) break
      done = cursor.at + length
      try {
        if (length === 0) continue
        if (this.#threshold < 0 || cursor.varInt() === 0) {
          this.#sort(cursor, done)
        } else {
          const inflated = unzipSync(bytes.subarray(cursor.at, done), INFLATING)
          this.#sort(new Cursor(inflated, 0), inflated.length)
        }
      } catch (error) {
        this.emit('error', error)
      }
    }
    this.#unread = done < bytes.length ? bytes.subarray(done) : NOTHING
  }

  /** A bundle's packets take effect together, so no tick sees half of them. @param {Cursor} cursor @param {number} end */
  #sort(cursor, end) {
    const start = cursor.at
    const id = cursor.varInt()
    const delimits = this.incoming.names[id] === 'bundle_delimiter'
    const bundle = this.#bundle
    if (!bundle && !delimits) return this.#take(cursor, id, start, end)
    const packet = cursor.bytes.subarray(start, end)
    this.#bundle = bundle ?? []
    this.#bundle.push(packet)
    if (!bundle || (!delimits && bundle.length <= LONGEST_BUNDLE)) return
    this.#bundle = null
    for (const bytes of bundle) {
      const fields = new Cursor(bytes, 0)
      try {
        this.#take(fields, fields.varInt(), 0, bytes.length)
      } catch (error) {
        this.emit('error', error)
      }
    }
  }

  /** What nobody listens to is not parsed. @param {Cursor} fields @param {number} id @param {number} start @param {number} end */
  #take(fields, id, start, end) {
    if (!this.#overheard && (this.#ready[id]?.(fields, end) || this.listenerCount(this.incoming.names[id]) === 0))
      return
    const { name, params, size } = this.parse(fields.bytes.subarray(start, end))
    const about = { size, name, state: this.state }
    if (this.#overheard) this.emit('packet', params, about)
    this.emit(name, params, about)
  }

  /** @param {Buffer} bytes */
  parse(bytes) {
    return this.incoming.decode(bytes)
  }

  /** @param {string} name @param {unknown} params */
  write(name, params) {
    try {
      this.writeRaw(this.outgoing.encode(name, params), name === UNHURRIED)
    } catch (cause) {
      this.emit('error', new Error(`Could not write ${this.state}.${name}`, { cause }))
    }
  }

  /** @param {Buffer} packet */
  writeRaw(packet, mayWait = false) {
    if (!this.serializer.writable) return
    const marked = this.#threshold >= 0
    const inflatedSize = marked && packet.length >= this.#threshold ? packet.length : 0
    const payload = inflatedSize ? deflateSync(packet) : packet
    const length = payload.length + (marked ? varIntSize(inflatedSize) : 0)
    const frame = Buffer.allocUnsafe(varIntSize(length) + length)
    const at = writeVarInt(frame, length, 0)
    frame.set(payload, marked ? writeVarInt(frame, inflatedSize, at) : at)
    const waiting = this.#unsent.push(frame)
    if (this.#flushDue || (mayWait && waiting <= MOST_WAITING)) return
    this.#flushDue = true
    process.nextTick(this.#flush)
  }

  #flush = () => {
    this.#flushDue = false
    const frames = this.#unsent
    if (frames.length === 0 || !this.socket) return
    this.#unsent = []
    const bytes = frames.length === 1 ? frames[0] : Buffer.concat(frames)
    if (this.socket.writable) this.socket.write(this.cipher?.update(bytes) ?? bytes)
  }

  /** @param {string} [reason] */
  end(reason) {
    this.#flush()
    super.end(reason)
  }
}

module.exports = { Client }
