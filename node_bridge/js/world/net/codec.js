// The package's index would also load its client and Microsoft's sign-in, which take longer than the world does.
const { createDeserializer, createSerializer } = require(
  /** @type {string} */ ('minecraft-protocol/src/transforms/serializer'),
)
const { varIntSize, writeVarInt } = require('./frame')

/** @typedef {'handshaking' | 'status' | 'login' | 'configuration' | 'play'} Phase */

/** @param {any} direction Of minecraft-data's protocol. @returns {{ id: number, name: string, type: string }[]} */
function packetsOf(direction) {
  const [ids, params] = direction.types.packet[1].map((/** @type {any} */ field) => field.type[1])
  return Object.entries(ids.mappings).map(([id, name]) => ({ id: Number(id), name, type: params.fields[name] }))
}

/**
 * The packets of one phase, as a server reads and writes them. The fields are left to minecraft-protocol's compiled
 * code, but not the choice of packet: for that it builds the whole table of ids anew, twice for each one written.
 */
class Codec {
  /** @param {import('minecraft-data').IndexedData} data @param {Phase} phase */
  constructor(data, phase) {
    const options = { state: phase, isServer: true, version: data.version.minecraftVersion }
    const { toClient, toServer } = /** @type {any} */ (data.protocol)[phase]
    this.writer = createSerializer(options).proto
    this.reader = createDeserializer(options).proto
    this.sent = new Map(packetsOf(toClient).map((packet) => [packet.name, packet]))
    this.read = new Map(packetsOf(toServer).map((packet) => [packet.id, packet]))
  }

  /** @param {string} name @param {object} params @returns {Buffer} With its length before it. */
  encode(name, params) {
    const packet = this.sent.get(name)
    if (!packet) throw new RangeError(`Unknown packet ${name}`)
    const length = varIntSize(packet.id) + this.writer.sizeOf(params, packet.type)
    // The library steps over the 0 that marks an inline registry entry, without writing it.
    const frame = Buffer.allocUnsafe(varIntSize(length) + length).fill(0)
    this.writer.write(params, frame, writeVarInt(frame, packet.id, writeVarInt(frame, length, 0)), packet.type)
    return frame
  }

  /** @param {Buffer} body @returns {{ name: string, params: any }} */
  decode(body) {
    const id = this.reader.read(body, 0, 'varint')
    const packet = this.read.get(id.value)
    const fields = packet && this.reader.read(body, id.size, packet.type)
    if (!packet || id.size + fields.size !== body.length) throw new Error('Failed to decode packet')
    return { name: packet.name, params: fields.value }
  }
}

module.exports = { Codec }
