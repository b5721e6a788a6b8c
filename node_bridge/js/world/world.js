const { OVERWORLD } = require('./dimensions')
const { skyDarkenAt } = require('./terrain/light')
const { tickSpawning } = require('./entities/spawning')
const { Weather } = require('./weather')
const { Random } = require('./random')
const { DAY_TICKS, skipNightIfAllSleep } = require('./player/sleep')
const { Switches } = require('./switches')
const { Level } = require('./terrain/level')

/** @import { Tables } from './data/tables' */
/** @import { Version } from './data/version' */
/** @import { Dimension } from './dimensions' */
/** @import { Entity, Saved } from './entities/entity' */
/** @import { Connection } from './net/connection' */
/** @import { Text } from './net/text' */
/** @import { Player } from './player/player' */

/** @typedef {{ seq: number, tick: number, kind: string } & Record<string, unknown>} JournalEntry */

/**
 * @typedef {object} Settings
 * @property {number} seed
 * @property {import('./terrain/generators').Terrain} terrain
 * @property {boolean} flat The terrain is a bare stage, on which nothing spawns.
 * @property {import('./anvil/files').Source} [source] A Minecraft save, in place of the terrain.
 * @property {boolean} hardcore
 * @property {'survival' | 'creative'} gameMode Of a new player.
 * @property {number} viewDistance
 * @property {number} maxPlayers
 * @property {boolean} [realTime] Another tick is always about to come.
 * @property {(entry: JournalEntry) => void} [onJournal]
 */

/**
 * Everything in one game, and the order in which a tick visits it. Each dimension is a `World` with its own `level`,
 * `entities`, `players` and `weather`; every other field is the overworld's. So the class can have no private members.
 */
class World {
  age = 0
  dayTime = 0
  lastEntityId = 0
  lastJournalSeq = 0
  /** Otherwise the difficulty is hard. */
  peaceful = false
  rules = {
    doDaylightCycle: true,
    doMobSpawning: true,
    doMobLoot: true,
    doTileDrops: true,
    doInsomnia: true,
    mobGriefing: true,
    randomTickSpeed: 3,
    keepInventory: false,
    naturalRegeneration: true,
    playersSleepingPercentage: 100,
  }
  switches = new Switches()
  /** Lower-case names. @type {Set<string>} */
  operators = new Set()
  /** @type {Map<number, Entity>} */
  entities = new Map()
  /** Those in this dimension. @type {Set<Player>} */
  players = new Set()
  /** The players in every dimension. @type {Set<Player>} */
  online = new Set()
  dimension = OVERWORLD
  /** One for each dimension that has been needed, the overworld first. @type {Map<Dimension, World>} */
  worlds = new Map([[OVERWORLD, /** @type {World} */ (this)]])
  /** Players who left, by name, so that they come back as they were. @type {Map<string, Saved>} */
  absent = new Map()
  /** @type {Set<Connection>} */
  connections = new Set()
  /** Connections with queued bytes. @type {Set<Connection>} */
  unflushed = new Set()
  /** Entities with metadata to announce. @type {Set<Entity>} */
  restyled = new Set()

  /** @param {Version} version @param {Tables} tables @param {Settings} settings */
  constructor(version, tables, settings) {
    this.version = version
    this.states = version.states
    this.tables = tables
    /** A Minecraft save plays by the rules of `natural`, whatever terrain it stands in for. @type {Settings} */
    this.settings = settings.source ? { ...settings, terrain: 'natural', flat: false } : settings
    this.random = new Random(settings.seed)
    /** @type {Weather} */
    this.weather = new Weather(this)
    /** @type {Level} */
    this.level = new Level(this)
  }

  /** That dimension's world, which is made when it is first asked for. @param {Dimension} dimension @returns {World} */
  in(dimension) {
    const known = this.worlds.get(dimension)
    if (known) return known
    const own = { dimension, entities: new Map(), players: new Set(), weather: null, level: null }
    /** @type {World} */
    const world = Object.assign(Object.create(World.prototype), own)
    const shared = /** @type {Record<string, any>} */ (this.in(OVERWORLD))
    for (const key of Object.keys(shared).filter((key) => !(key in own))) {
      Object.defineProperty(world, key, { get: () => shared[key], set: (value) => (shared[key] = value) })
    }
    world.weather = new Weather(world)
    world.level = new Level(world)
    this.worlds.set(dimension, world)
    return world
  }

  /** What a client is told of it. */
  get difficulty() {
    return { difficulty: this.peaceful ? 'peaceful' : 'hard', difficultyLocked: this.settings.hardcore }
  }

  /** How many levels the hour and the weather take off sky light, from 0 to 11. */
  get skyDarken() {
    return skyDarkenAt(this.dayTime, this.weather)
  }

  tick() {
    this.age++
    if (this.rules.doDaylightCycle) this.dayTime++
    this.weather.tick()
    skipNightIfAllSleep(this)
    if (this.age % 20 === 0) this.announceTime(undefined, true)
    for (const world of this.worlds.values()) {
      world.level.tick()
      if (world.dimension.natural) tickSpawning(world)
      for (const entity of world.entities.values()) {
        if (entity.type !== 'player' && entity.chunk?.ticking) entity.tick()
      }
    }
    for (const player of this.online) player.tick()
    for (const connection of this.connections) connection.tick()
    this.settle()
  }

  /** Tells clients whatever changed. Runs after each tick and each command. */
  settle() {
    this.announceChanges()
    this.flush()
  }

  /** @param {Player | null} [actor] If only this player has acted, others can see a change only in an open container. */
  announceChanges(actor) {
    for (const { level } of this.worlds.values()) level.announceChanges()
    for (const player of this.online) {
      if (!actor || player === actor || player.window !== player.inventoryWindow) player.sync()
    }
    if (this.restyled.size === 0) return
    for (const entity of this.restyled) entity.announceMetadata()
    this.restyled.clear()
  }

  flush() {
    if (this.unflushed.size === 0) return
    for (const connection of this.unflushed) connection.flush()
    this.unflushed.clear()
  }

  /** @param {string} kind @param {Record<string, unknown>} [facts] */
  record(kind, facts) {
    const where = this.dimension === OVERWORLD ? null : { dimension: this.dimension.name }
    this.settings.onJournal?.({ seq: ++this.lastJournalSeq, tick: this.age, kind, ...facts, ...where })
  }

  /** @param {string} name @param {object} params @param {Iterable<Player>} [audience] @param {Entity} [except] */
  broadcast(name, params, audience = this.online, except = undefined) {
    let frame
    for (const player of audience) {
      if (player === except) continue
      frame ??= this.version.encode('play', name, params)
      player.connection.write(frame)
    }
  }

  /** @param {Text} content @param {boolean} [isActionBar] */
  announce(content, isActionBar = false) {
    this.broadcast('system_chat', { content, isActionBar })
  }

  /** @param {Iterable<Player>} [audience] @param {boolean} [routine] Nothing has set the clock. */
  announceTime(audience, routine = false) {
    if (this.switches.set.time_once && (routine || audience)) return
    const dayTime = this.switches.set.wrapped_time ? this.dayTime % DAY_TICKS : this.dayTime
    const time = { age: BigInt(this.age), time: BigInt(dayTime), tickDayTime: this.rules.doDaylightCycle }
    if (this.switches.set.wrapped_time) {
      this.broadcast('update_time', { ...time, age: BigInt(this.dayTime) }, audience)
    }
    this.broadcast('update_time', { ...time, routine }, audience)
  }

  /** @param {string} name @returns {Player | undefined} */
  playerNamed(name) {
    return [...this.online].find((player) => player.name.toLowerCase() === name.toLowerCase())
  }
}

module.exports = { World }
