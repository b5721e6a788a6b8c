const minecraftData = require('minecraft-data')
const { createDeserializer, createSerializer } = require('minecraft-protocol')
const { framed } = require('../net/frame')
const { BlockStates } = require('./block-states')

/** @typedef {'handshaking' | 'status' | 'login' | 'configuration' | 'play'} Phase */

const SPOKEN = ['1.21.4']

/** What is fixed for one game version: its ids, registries and packet formats. Worlds share it. */
class Version {
  /** @type {Map<Phase, { writer: any, reader: any }>} */
  #codecs = new Map()

  /** @param {string} name */
  constructor(name) {
    this.name = name
    this.data = minecraftData(name)
    this.states = new BlockStates(this.data)
    /** @type {Record<string, { id: string, entries: { key: string, value: any }[] }>} */
    this.registries = /** @type {any} */ (this.data.loginPacket).dimensionCodec
    this.registryFrames = Buffer.concat(
      Object.values(this.registries).map((registry) => this.encode('configuration', 'registry_data', registry)),
    )
    /** By the name that commands use. */
    this.effects = new Map(
      this.data.effectsArray.map((effect) => [effect.name.replace(/\B[A-Z]/g, '_$&').toLowerCase(), effect]),
    )
  }

  /** @param {Phase} phase */
  #codec(phase) {
    let codec = this.#codecs.get(phase)
    if (!codec) {
      const options = /** @type {any} */ ({ state: phase, isServer: true, version: this.name })
      codec = { writer: createSerializer(options), reader: createDeserializer(options) }
      this.#codecs.set(phase, codec)
    }
    return codec
  }

  /** @param {Phase} phase @param {string} name @param {object} params @returns {Buffer} Ready for the socket. */
  encode(phase, name, params) {
    return framed(this.#codec(phase).writer.createPacketBuffer({ name, params }))
  }

  /** @param {Phase} phase @param {Buffer} body @returns {{ name: string, params: any }} */
  decode(phase, body) {
    const { data, metadata } = this.#codec(phase).reader.parsePacketBuffer(body)
    if (metadata.size !== body.length || typeof data.name !== 'string') throw new Error('Failed to decode packet')
    return data
  }

  /** @param {string} registry @param {string} name @returns {number} -1 if the registry lacks it. */
  idIn(registry, name) {
    return this.registries[`minecraft:${registry}`].entries.findIndex(({ key }) => key === `minecraft:${name}`)
  }

  /** @param {string} name @returns {{ id: number, message: string, exhaustion: number }} */
  damageType(name) {
    const id = this.idIn('damage_type', name)
    const fields = this.registries['minecraft:damage_type'].entries[id].value.value
    return { id, message: fields.message_id.value, exhaustion: fields.exhaustion.value }
  }

  /** @param {string} key @param {...unknown} args @returns {string} The game's English text. */
  english(key, ...args) {
    let next = 0
    const format = this.data.language[key] ?? key
    return format.replace(/%(?:(\d)\$)?s/g, (_, place) => String(args[place ? place - 1 : next++]))
  }
}

/** @type {Map<string, Version>} */
const loaded = new Map()

/** @param {string} name @returns {Version} */
function loadVersion(name) {
  if (!SPOKEN.includes(name)) throw new RangeError(`The embedded world speaks ${SPOKEN.join(', ')}, not ${name}`)
  const version = loaded.get(name) ?? new Version(name)
  loaded.set(name, version)
  return version
}

module.exports = { Version, loadVersion }
