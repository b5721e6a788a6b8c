// minecraft-protocol's compiled readers and writers, by packet. Its own way to them builds a table of all the packets'
// names, and then walks them, for every packet.

/** @typedef {{ name: string | number, params: any, size: number }} Parsed An unknown packet is named by its number. */

/** @param {number} value */
const varIntSize = (value) => Math.floor((31 - Math.clz32(value | 1)) / 7) + 1

/** @param {Buffer} bytes @param {number} value @param {number} offset @returns {number} The offset after it. */
function writeVarInt(bytes, value, offset) {
  let [rest, at] = [value, offset]
  for (; rest > 0x7f; rest >>>= 7) bytes[at++] = rest | 0x80
  bytes[at] = rest
  return at + 1
}

/** A place in a buffer. The methods are those that prismarine-chunk asks of its reader. */
class Cursor {
  /** @param {Buffer} bytes @param {number} at */
  constructor(bytes, at) {
    this.bytes = bytes
    this.at = at
  }

  /** If the bytes end first, so does the number, and `at` is then past their end. */
  varInt() {
    let value = 0
    for (let shift = 0; shift < 35; shift += 7) {
      const byte = this.at < this.bytes.length ? this.bytes[this.at] : 0
      this.at++
      value |= (byte & 0x7f) << shift
      if (byte < 0x80) break
    }
    return value
  }

  readUInt8() {
    return this.bytes.readUInt8(this.at++)
  }

  readInt16BE() {
    this.at += 2
    return this.bytes.readInt16BE(this.at - 2)
  }

  readUInt32BE() {
    this.at += 4
    return this.bytes.readUInt32BE(this.at - 4)
  }
}

/** The packets that go one way in one state of one version. */
class Codec {
  /** @type {WeakMap<object, Codec>} */
  static #known = new WeakMap()

  /** @param {any} proto compiled by the library @param {any} types that it was compiled from */
  static of(proto, types) {
    if (!Codec.#known.has(proto)) Codec.#known.set(proto, new Codec(proto, types))
    return /** @type {Codec} */ (Codec.#known.get(proto))
  }

  /** @param {any} proto @param {any} types */
  constructor(proto, types) {
    const [{ mappings }, { fields }] = types.packet[1].map((/** @type {any} */ field) => field.type[1])
    this.proto = proto
    /** By number. @type {string[]} */
    this.names = []
    /** @type {Map<string, {id: number, type: string}>} */
    this.packets = new Map()
    for (const [id, name] of Object.entries(mappings)) {
      this.names[Number(id)] = name
      this.packets.set(name, { id: Number(id), type: fields[name] ?? 'void' })
    }
  }

  /** @param {Buffer} bytes @returns {Parsed} */
  decode(bytes) {
    const cursor = new Cursor(bytes, 0)
    const id = cursor.varInt()
    const name = this.names[id]
    const { value, size } = this.proto.read(bytes, cursor.at, this.packets.get(name)?.type ?? 'void')
    return { name: name ?? id, params: value, size: cursor.at + size }
  }

  /** @param {string} name @param {unknown} params */
  encode(name, params) {
    const packet = this.packets.get(name)
    if (!packet) throw new Error('there is no such packet')
    const bytes = Buffer.allocUnsafe(varIntSize(packet.id) + this.proto.sizeOf(params, packet.type))
    this.proto.write(params, bytes, writeVarInt(bytes, packet.id, 0), packet.type)
    return bytes
  }
}

module.exports = { Codec, Cursor, varIntSize, writeVarInt }
