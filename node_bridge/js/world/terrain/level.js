const { SavedLand } = require('../anvil/land')
const { containerFor } = require('../blocks/containers')
const { explodeBlocks } = require('../blocks/explosion')
const { dropLoot } = require('../blocks/loot')
const { FULL, WATER } = require('../data/traits')
const { Light } = require('./light')
const { updateNeighbours } = require('../blocks/neighbours')
const { isOn, tellDoors } = require('../blocks/power')
const { Sign, Signs } = require('../blocks/sign')
const { BlockTicks } = require('../blocks/ticks')
const { trample } = require('../blocks/farmland')
const { currentAt } = require('../blocks/fluid')
const { placeHerds } = require('../entities/herds')
const { MAX_Y, MIN_Y, keyOf, overlap } = require('../space')
const { Chunk } = require('./chunk')
const { GENERATORS } = require('./generators')
const { BareNether } = require('./nether')

/** @import { Container } from '../blocks/container' */
/** @import { Entity } from '../entities/entity' */
/** @import { Box, Pos } from '../space' */
/** @import { World } from '../world' */
/** @import { Column } from './column' */

/**
 * @typedef {object} Generator
 * @property {(chunkX: number, chunkZ: number) => Column} generate Always the same for the same chunk.
 * @property {(x: number, z: number) => number} groundAt The y of the top block, plants and trees aside.
 * @property {Pos} [spawn] Left out, it is on the ground at x = 0, z = 0.
 */

const SPAWN_CHUNK_RADIUS = 2
const RELEASE_INTERVAL = 100
const FRAME_TICKS = 1200

/** Small near the origin, where V8 keeps it an integer. @param {number} x @param {number} z */
const chunkKey = (x, z) => x * 2 ** 22 + z

/** The blocks of the world, and where its entities are. */
class Level {
  /** @type {Map<number, Chunk>} */
  chunks = new Map()
  /** By `keyOf` their position. @type {Map<string, Container>} */
  containers = new Map()
  signs = new Signs()
  /** Cells changed since clients were last told, each as its section's index and its place there. @type {Map<Chunk, Map<number, Set<number>>>} */
  #changes = new Map()
  /** @type {Chunk | null} */
  #recent = null

  /** @param {World} world */
  constructor(world) {
    this.world = world
    const { source } = world.settings
    /** The generator, if it reads a Minecraft save. @type {SavedLand | null} */
    this.imported = source && world.dimension.natural ? new SavedLand(world, source) : null
    /** @type {Generator} */
    this.generator = !world.dimension.natural
      ? new BareNether(world.states, world.settings.seed, world.settings.flat)
      : (this.imported ?? GENERATORS[world.settings.terrain](world.states, world.settings.seed))
    /** @type {Pos} */
    this.spawn = this.generator.spawn ?? { x: 0, y: this.generator.groundAt(0, 0) + 1, z: 0 }
    /** @type {Light} */
    this.light = new Light(this)
    /** @type {BlockTicks} */
    this.ticks = new BlockTicks(world)
  }

  tick() {
    this.ticks.tick()
    for (const container of this.containers.values()) container.tick()
    const { age } = this.world
    if (age % RELEASE_INTERVAL !== 0) return
    for (const chunk of this.chunks.values()) {
      if (chunk.loaded && !this.#inUse(chunk)) chunk.release()
      if (age % FRAME_TICKS === 0) chunk.dropFrame()
    }
  }

  /** Light and fluids look one chunk beyond those that run, and would have it generated again and again. @param {Chunk} chunk */
  #inUse({ x, z, ticking }) {
    if (ticking) return true
    for (let dx = -1; dx <= 1; dx++) {
      for (let dz = -1; dz <= 1; dz++) if (this.knownChunk(x + dx, z + dz)?.ticking) return true
    }
    return false
  }

  /** @param {number} x @param {number} z In chunks. @returns {Chunk} */
  chunk(x, z) {
    if (this.#recent?.x === x && this.#recent.z === z) return this.#recent
    let chunk = this.chunks.get(chunkKey(x, z))
    if (!chunk) {
      chunk = this.#addChunk(x, z)
      if (this.imported) this.imported.populate(chunk)
      else if (this.world.dimension.natural && !this.world.settings.flat && this.world.rules.doMobSpawning)
        placeHerds(this.world, chunk)
    }
    this.#recent = chunk
    return chunk
  }

  /** @param {number} x @param {number} z In chunks. */
  #addChunk(x, z) {
    const chunk = new Chunk(this.generator, this.world.states.traits, x, z)
    const fromSpawn = Math.max(Math.abs(x - (this.spawn.x >> 4)), Math.abs(z - (this.spawn.z >> 4)))
    chunk.atSpawn = this.world.dimension.natural && fromSpawn <= SPAWN_CHUNK_RADIUS
    this.chunks.set(chunkKey(x, z), chunk)
    return chunk
  }

  /** Unlike `chunk`, it makes no new land. @param {number} x @param {number} z In chunks. */
  knownChunk(x, z) {
    return this.chunks.get(chunkKey(x, z))
  }

  /** Whether vanilla would have this cell in memory, which commands require. @param {Pos} pos */
  isLoaded(pos) {
    const [x, z] = [pos.x >> 4, pos.z >> 4]
    const { players, settings } = this.world
    /** @param {Pos} centre @param {number} radius */
    const near = (centre, radius) =>
      Math.max(Math.abs(Math.floor(centre.x / 16) - x), Math.abs(Math.floor(centre.z / 16) - z)) <= radius
    return (
      (this.world.dimension.natural && near(this.spawn, SPAWN_CHUNK_RADIUS + 1)) ||
      this.chunks.get(chunkKey(x, z))?.forced ||
      [...players].some((player) => near(player, settings.viewDistance + 2))
    )
  }

  /** @param {number} x @param {number} y @param {number} z @returns {number} */
  stateAt(x, y, z) {
    return y < MIN_Y || y > MAX_Y ? 0 : this.chunk(x >> 4, z >> 4).column.get(x, y, z)
  }

  /** @param {Pos} pos */
  get({ x, y, z }) {
    return this.stateAt(x, y, z)
  }

  /** @param {Pos} pos */
  nameAt(pos) {
    return this.world.states.name(this.get(pos))
  }

  /** @param {number} x @param {number} y @param {number} z @returns {string} Such as `snowy_taiga`. */
  biomeAt(x, y, z) {
    return this.chunk(x >> 4, z >> 4).column.biomeAt(x, Math.min(MAX_Y, Math.max(MIN_Y, y)), z)
  }

  /** @param {number} x @param {number} z @returns {number} The first cell above every block, plants and water too. */
  surfaceY(x, z) {
    return this.chunk(x >> 4, z >> 4).survey.surface[(z & 15) * 16 + (x & 15)]
  }

  /** Leaves and water hide the sky; glass does not. @param {number} x @param {number} y @param {number} z */
  seesSky(x, y, z) {
    return this.world.dimension.natural && y >= this.chunk(x >> 4, z >> 4).survey.sunlit[(z & 15) * 16 + (x & 15)]
  }

  /** From 0 to 15, whatever the hour. @param {number} x @param {number} y @param {number} z @returns {number} */
  skyLight(x, y, z) {
    return this.world.dimension.natural ? this.light.sky(x, y, z) : 0
  }

  /** @param {number} x @param {number} y @param {number} z @returns {number} */
  blockLight(x, y, z) {
    return this.light.block(x, y, z)
  }

  /** The brighter of sky and block light. @param {Pos} pos @param {number} [darken] @returns {number} */
  brightness({ x, y, z }, darken = this.world.skyDarken) {
    const sky = this.skyLight(x, y, z) - darken
    return sky === 15 ? sky : Math.max(sky, this.blockLight(x, y, z))
  }

  /**
   * @param {number} x @param {number} y @param {number} z
   * @returns {{ kind: 'water' | 'lava', height: number } | null} `height` is the share of the cell that is filled.
   */
  fluidAt(x, y, z) {
    const { fluid, amount } = this.world.states.traits
    const state = this.stateAt(x, y, z)
    if (!fluid[state]) return null
    const height = fluid[this.stateAt(x, y + 1, z)] === fluid[state] ? 1 : amount[state] / (FULL + 1)
    return { kind: fluid[state] === WATER ? 'water' : 'lava', height }
  }

  /** @param {number} x @param {number} y @param {number} z @returns {{ x: number, z: number }} Of length 1, or 0. */
  flowAt(x, y, z) {
    return currentAt(this.world, { x, y, z })
  }

  /** @param {Entity} body Which has just come down. @param {number} fallen */
  landedOn(body, fallen) {
    trample(this.world, body, fallen)
  }

  /** Breaks a block; water that it held stays. @param {number} x @param {number} y @param {number} z @param {{ drops?: boolean }} [options] */
  destroy(x, y, z, { drops = true } = {}) {
    const { states } = this.world
    const state = this.stateAt(x, y, z)
    const changed = this.set(
      { x, y, z },
      states.traits.source[state] && states.traits.fluid[state] === WATER ? states.id('water') : 0,
    )
    if (changed && drops) dropLoot(this.world, { x, y, z }, state, null)
  }

  /** @param {number} x @param {number} y @param {number} z @param {number} power @returns {Pos[]} The cells hit. */
  explodeBlocks(x, y, z, power) {
    return explodeBlocks(this.world, { x, y, z }, power)
  }

  /** Changes a block, and lets its neighbours react. @param {Pos} pos @param {number} state @returns {boolean} */
  set(pos, state) {
    const changed = this.setAlone(pos, state)
    if (changed) updateNeighbours(this.world, pos)
    return changed
  }

  /** @param {Pos} pos @param {number} state @returns {boolean} Whether anything changed. */
  setAlone(pos, state) {
    const { x, y, z } = pos
    const before = this.get(pos)
    if (before === state || y < this.world.dimension.minY || y > this.world.dimension.maxY) return false
    const chunk = this.chunk(x >> 4, z >> 4)
    chunk.set(x, y, z, state)

    const sections = this.#changes.get(chunk) ?? new Map()
    const cells = sections.get(y >> 4) ?? new Set()
    cells.add(((x & 15) << 8) | ((z & 15) << 4) | (y & 15))
    this.#changes.set(chunk, sections.set(y >> 4, cells))

    const { states } = this.world
    if (!states.traits.sameToLight(before, state)) this.light.forget(x, y, z)
    if (states.kindOf[before] !== states.kindOf[state]) {
      const key = keyOf(pos)
      this.containers.get(key)?.spill()
      const container = containerFor(this.world, { x, y, z }, states.name(state))
      if (container) this.containers.set(key, container)
      else this.containers.delete(key)
      if (container instanceof Sign) this.signs.add(container)
      if (isOn(states, before)) tellDoors(this.world, pos, before)
    }
    return true
  }

  announceChanges() {
    if (this.#changes.size === 0) return
    for (const [chunk, sections] of this.#changes) {
      for (const [y, cells] of sections) {
        const origin = { x: chunk.x * 16, y: y * 16, z: chunk.z * 16 }
        const changes = [...cells].map((cell) => {
          const location = { x: origin.x + (cell >> 8), y: origin.y + (cell & 15), z: origin.z + ((cell >> 4) & 15) }
          return { cell, location, type: this.get(location) }
        })
        if (changes.length === 1) {
          this.world.broadcast('block_change', changes[0], chunk.viewers)
        } else {
          const records = changes.map(({ cell, type }) => (type << 12) | cell)
          const chunkCoordinates = { x: chunk.x, y, z: chunk.z }
          this.world.broadcast('multi_block_change', { chunkCoordinates, records }, chunk.viewers)
        }
      }
      const [x, z] = [chunk.x * 16, chunk.z * 16]
      for (const entity of this.entitiesIn([x - 1, -Infinity, z - 1, x + 17, Infinity, z + 17])) entity.resting = false
    }
    this.#changes.clear()
    this.signs.announce()
  }

  /** @param {Box} box @returns {Entity[]} Those whose own box overlaps it. */
  entitiesIn(box) {
    const found = []
    for (let x = Math.floor((box[0] - 1) / 16); x * 16 <= box[3] + 1; x++) {
      for (let z = Math.floor((box[2] - 1) / 16); z * 16 <= box[5] + 1; z++) {
        const chunk = this.chunks.get(chunkKey(x, z))
        if (!chunk) continue
        for (const entity of chunk.entities) if (overlap(entity.box, box)) found.push(entity)
      }
    }
    return found
  }

  census() {
    const chunks = [...this.chunks.values()]
    return {
      chunks: chunks.length,
      loaded_chunks: chunks.filter((chunk) => chunk.loaded).length,
      edits: chunks.reduce((sum, chunk) => sum + chunk.edits.size, 0),
    }
  }

  /** @returns {Record<string, any>} Plain JSON. Every chunk listed has had its herds; blocks are kept as edits. */
  save() {
    return {
      chunks: [...this.chunks.values()].map(({ x, z, forced, modified, edits }) =>
        forced || modified ? [x, z, forced, [...edits]] : [x, z],
      ),
      ticks: this.ticks.save(),
      containers: [...this.containers.values()].map((container) => container.save()),
    }
  }

  /** For a level of the same seed that nothing has touched yet. @param {Record<string, any>} saved */
  restore(saved) {
    this.#recent = null
    this.ticks.restore(saved.ticks)
    for (const [x, z, forced = false, edits = []] of saved.chunks) {
      Object.assign(this.#addChunk(x, z), { forced, edits: new Map(edits) })
    }
    for (const contents of saved.containers) {
      const container = containerFor(this.world, contents.pos, contents.kind)
      container?.restore(contents)
      if (container) this.containers.set(keyOf(contents.pos), container)
    }
  }
}

module.exports = { Level }
