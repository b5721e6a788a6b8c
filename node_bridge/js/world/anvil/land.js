const { isCrop } = require('../blocks/crop')
const { containerFor } = require('../blocks/containers')
const { isOn } = require('../blocks/power')
const { isSapling } = require('../blocks/sapling')
const { MAX_Y, MIN_Y } = require('../space')
const { Column, indexOf } = require('../terrain/column')
const { addAnimals } = require('./animals')
const { addContainers } = require('./containers')
const { SaveFiles } = require('./files')
const { count, noLosses } = require('./losses')
const { plainName } = require('./names')
const { readChunk, regionName, stampOf } = require('./region')
const { decodeSections } = require('./sections')
const { OLDEST_DATA_VERSION, findStart } = require('./start')

/** @import { Pos } from '../space' */
/** @import { Chunk } from '../terrain/chunk' */
/** @import { World } from '../world' */
/** @import { Source } from './files' */
/** @import { Losses } from './losses' */
/** @import { Decoded } from './sections' */

/**
 * A chunk as the save has it. Only a finished one is `decoded`.
 * @typedef {{ decoded?: Decoded, blockEntities?: unknown, dataVersion?: number, outdated?: boolean, damage?: string }} Reading
 */

const KEPT_READINGS = 16
const TREE = /_(leaves|log)$/

/** The land of a Minecraft save, read a chunk at a time. Where the save has no finished chunk, it is solid barrier. */
class SavedLand {
  losses = noLosses()
  /** Of each region file, when it was first read. @type {Record<string, string>} */
  stamps = {}
  /** Where everybody first stands, if a height was given. @type {Pos | null} */
  feet = null
  #border = new Column()
  /** @type {Map<string, Reading>} */
  #readings = new Map()
  /** By state. @type {Map<number, boolean>} */
  #notable = new Map()

  /** @param {World} world @param {Source} source */
  constructor(world, source) {
    this.world = world
    this.files = new SaveFiles(source)
    this.#border.fill(MIN_Y, MAX_Y, world.states.id('barrier'))
    const { spot, dayTime } = findStart(this.files, source, (x, z) => this.#read(x, z))
    this.spot = spot
    this.dayTime = dayTime
    const [x, z] = [spot[0], spot[spot.length - 1]].map(Math.floor)
    /** @type {Pos} */
    this.spawn = { x, y: spot.length === 3 ? Math.floor(spot[1]) : this.groundAt(x, z) + 1, z }
  }

  /** @param {number} x @param {number} z In chunks. @returns {Reading} */
  #read(x, z) {
    const key = `${x},${z}`
    const reading = this.#readings.get(key) ?? this.#decode(x, z)
    this.#readings.set(key, reading)
    if (this.#readings.size > KEPT_READINGS) this.#readings.delete([...this.#readings.keys()][0])
    return reading
  }

  /** @param {number} x @param {number} z In chunks. @returns {Reading} */
  #decode(x, z) {
    const name = regionName('region', x, z)
    if (this.files.has(name)) this.stamps[name] ??= stampOf(this.files, name)
    try {
      const tag = readChunk(this.files, 'region', x, z)
      if (!tag) return {}
      // The game's "Optimize World" converts an old chunk, but makes the land below y = 0 only when a player comes near.
      if (!(tag.DataVersion >= OLDEST_DATA_VERSION) || tag.below_zero_retrogen) return { outdated: true }
      if (plainName(tag.Status) !== 'full') return {}
      const decoded = decodeSections(this.world.version, tag, (state) => this.#isNotable(state))
      return { decoded, blockEntities: tag.block_entities, dataVersion: tag.DataVersion }
    } catch (/** @type {any} */ error) {
      return { damage: `${name} (${error instanceof TypeError ? 'it is not laid out as a chunk' : error.message})` }
    }
  }

  /** Whether a block holds items, grows or is pressed. All else is at rest until something beside it changes. @param {number} state */
  #isNotable(state) {
    let notable = this.#notable.get(state)
    if (notable === undefined) {
      const name = this.world.states.name(state)
      const changes = isCrop(name) || isSapling(name) || isOn(this.world.states, state)
      notable = changes || containerFor(this.world, { x: 0, y: 0, z: 0 }, name) !== null
      this.#notable.set(state, notable)
    }
    return notable
  }

  /** @param {number} x @param {number} z In chunks. @returns {Column} */
  generate(x, z) {
    const reading = this.#read(x, z)
    const column = reading.decoded?.column ?? this.#border
    const chunk = this.world.level.knownChunk(x, z)
    if (chunk) this.#matchContainers(chunk, column, reading)
    return column
  }

  /** The game may have written a chunk since it was last read. @param {Chunk} chunk @param {Column} column @param {Reading} reading */
  #matchContainers(chunk, column, reading) {
    const { level, states } = this.world
    for (const [key, { pos, kind }] of level.containers) {
      if (pos.x >> 4 !== chunk.x || pos.z >> 4 !== chunk.z || isEdited(chunk, pos)) continue
      // Behind a chunk that cannot be read for now, they keep what residents have stored.
      if (reading.decoded && states.name(column.get(pos.x, pos.y, pos.z)) !== kind) level.containers.delete(key)
    }
    this.#addContainers(chunk, reading, noLosses())
  }

  /** @param {Chunk} chunk @param {Reading} reading @param {Losses} losses */
  #addContainers(chunk, { decoded, blockEntities, dataVersion = 0 }, losses) {
    if (!decoded) return
    const cells = decoded.notable
      .filter((pos) => !isEdited(chunk, pos))
      .map((pos) => ({ pos, block: this.world.states.name(decoded.column.get(pos.x, pos.y, pos.z)) }))
    addContainers(this.world, cells, blockEntities, dataVersion, losses)
  }

  /** Once for each chunk: its containers, its plants, its pressed switches and its animals. @param {Chunk} chunk */
  populate(chunk) {
    const { world, losses } = this
    const reading = this.#read(chunk.x, chunk.z)
    const { decoded } = reading
    if (reading.damage) count(losses.damaged, reading.damage)
    if (reading.outdated) losses.outdated_chunks++
    if (!decoded) return
    for (const { name, standIn, count: blocks } of decoded.unknownBlocks) {
      count(losses.unknown_blocks, name, blocks)
      losses.stand_ins[name] = standIn
    }
    for (const name of decoded.unknownBiomes) count(losses.unknown_biomes, name)
    this.#addContainers(chunk, reading, losses)
    for (const pos of decoded.notable) {
      const state = decoded.column.get(pos.x, pos.y, pos.z)
      if (!world.states.traits.fluid[state]) world.level.ticks.wake(pos, state)
    }
    let tag
    try {
      tag = readChunk(this.files, 'entities', chunk.x, chunk.z)
    } catch (/** @type {any} */ error) {
      count(losses.damaged, `${regionName('entities', chunk.x, chunk.z)} (${error.message})`)
    }
    if (tag) addAnimals(world, tag.Entities, tag.DataVersion, losses)
  }

  /** @param {number} x @param {number} z */
  groundAt(x, z) {
    const { states } = this.world
    const column = this.#read(x >> 4, z >> 4).decoded?.column ?? this.#border
    let y = MAX_Y
    for (; y > MIN_Y; y--) {
      const state = column.get(x, y, z)
      if (states.shapes[state].length > 0 && !TREE.test(states.name(state))) break
    }
    return y
  }

  /** Plain JSON, from which Python tells whether the save has changed. */
  save() {
    return { path: this.files.path, spot: this.spot, feet: this.feet, stamps: this.stamps, losses: this.losses }
  }

  /** The save is taken as it is now. @param {ReturnType<SavedLand['save']>} saved */
  restore({ feet, stamps, losses }) {
    this.feet = feet
    this.losses = losses
    for (const name of Object.keys(stamps)) this.stamps[name] = stampOf(this.files, name)
  }
}

/** @param {Chunk} chunk @param {Pos} pos */
const isEdited = (chunk, { x, y, z }) => chunk.edits.has(y * 256 + indexOf(x, 0, z))

module.exports = { SavedLand }
