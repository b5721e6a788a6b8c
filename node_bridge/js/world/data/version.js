const minecraftData = require('minecraft-data')
const { Codec } = require('../net/codec')
const { dialect } = require('../net/dialects')
const { BlockStates } = require('./block-states')

/** @import { Phase } from '../net/codec' */

const SPOKEN = ['1.21.4', '1.21.5', '1.21.6', '1.21.7', '1.21.8', '1.21.9', '1.21.10', '1.21.11', '26.1']
/** minecraft-data files releases that share a protocol under one name. @type {Record<string, string>} */
const FILED_UNDER = { '1.21.7': '1.21.8', '1.21.10': '1.21.9' }

/** What is fixed for one game version: its ids, registries and packet formats. Worlds share it. */
class Version {
  /** @type {Map<Phase, Codec>} */
  #codecs = new Map()

  /** @param {string} name */
  constructor(name) {
    this.name = name
    this.data = minecraftData(FILED_UNDER[name] ?? name)
    this.dialect = dialect((version) => this.since(version))
    this.states = new BlockStates(this.data)
    /** @type {Record<string, { id: string, entries: { key: string, value: any }[] }>} */
    this.registries = /** @type {any} */ (this.data.loginPacket).dimensionCodec
    this.registryFrames = Buffer.concat(
      Object.values(this.registries).map((registry) => this.encode('configuration', 'registry_data', registry)),
    )
    /** By name, without `minecraft:`. */
    this.biomeIds = new Map(
      this.registries['minecraft:worldgen/biome'].entries.map(({ key }, id) => [key.replace('minecraft:', ''), id]),
    )
    /** By the name that commands use. */
    this.effects = new Map(
      this.data.effectsArray.map((effect) => [effect.name.replace(/\B[A-Z]/g, '_$&').toLowerCase(), effect]),
    )
  }

  /** @param {string} version @returns {boolean} Whether this is that version or a later one. */
  since(version) {
    return SPOKEN.indexOf(this.name) >= SPOKEN.indexOf(version)
  }

  /** @param {Phase} phase */
  #codec(phase) {
    let codec = this.#codecs.get(phase)
    if (!codec) {
      codec = new Codec(this.data, phase)
      this.#codecs.set(phase, codec)
    }
    return codec
  }

  /** @param {Phase} phase @param {string} name @param {object} params @returns {Buffer} Ready for the socket. */
  encode(phase, name, params) {
    const rewrite = this.dialect.sent.get(name)
    return rewrite ? this.#codec(phase).encode(...rewrite(params)) : this.#codec(phase).encode(name, params)
  }

  /** @param {Phase} phase @param {Buffer} body @returns {{ name: string, params: any }} */
  decode(phase, body) {
    const data = this.#codec(phase).decode(body)
    const packet = this.dialect.read.get(data.name)?.(data.params)
    return packet ? { name: packet[0], params: packet[1] } : data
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
