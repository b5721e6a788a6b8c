const { translate } = require('../net/text')
const { sweep } = require('./collision')
const { Surroundings } = require('./surroundings')

/** @import { Text } from '../net/text' */
/** @import { Player } from '../player/player' */
/** @import { Box, Pos } from '../space' */
/** @import { Chunk } from '../terrain/chunk' */
/** @import { World } from '../world' */

/** @typedef {{ key: number, type: string, value: unknown }} Metadatum */
/** @typedef {{ type: string } & Record<string, any>} Saved Plain JSON. */

/** Relative moves count 4096ths of a block. @param {number} coordinate */
const fixed = (coordinate) => Math.round(coordinate * 4096)

/** @param {number} degrees */
const angleByte = (degrees) => (Math.floor((degrees * 256) / 360) << 24) >> 24

/** Anything in the world that is not a block. It is shown to the players who have its chunk. */
class Entity {
  x = 0
  y = 0
  z = 0
  /** In degrees; 0 faces south. */
  yaw = 0
  pitch = 0
  /** In blocks per tick. @type {Pos} */
  velocity = { x: 0, y: 0, z: 0 }
  /** @type {Box} */
  box = [0, 0, 0, 0, 0, 0]
  onGround = false
  /** At rest on the ground: physics is skipped until it is pushed or a block near it changes. */
  resting = false
  /** Its motion changed abruptly, so viewers are told without waiting for its interval. */
  jolted = false
  hidden = false
  /** Whether a snapshot of the world holds it. */
  saved = true
  /** The spawn packet's extra number, whose meaning depends on the kind. */
  objectData = 0
  ticks = 0
  /** Null while it is not in the world. @type {Chunk | null} */
  chunk = null
  /** @type {Surroundings} */
  surroundings = new Surroundings(this)
  /** @type {Map<string, Metadatum>} */
  #metadata = new Map()
  /** @type {Set<Metadatum>} */
  #unannounced = new Set()
  #told = { x: 0, y: 0, z: 0, yaw: 0, pitch: 0, onGround: false }

  /** @param {World} world @param {string} type @param {number} width @param {number} height */
  constructor(world, type, width, height) {
    this.world = world
    this.type = type
    this.width = width
    this.height = height
    this.id = ++world.lastEntityId
    this.uuid = world.random.uuid()
  }

  /** @returns {string} What commands call it. */
  get name() {
    return this.world.version.english(`entity.minecraft.${this.type}`)
  }

  /** @returns {Text} */
  get displayName() {
    return translate(`entity.minecraft.${this.type}`)
  }

  get alive() {
    return this.chunk !== null
  }

  tick() {
    this.ticks++
  }

  /** @param {Pos} pos Of its feet. */
  spawn(pos) {
    this.moveTo(pos.x, pos.y, pos.z)
    this.#remember()
    this.#unannounced.clear()
    this.world.entities.set(this.id, this)
    this.#enter(this.world.level.chunk(Math.floor(pos.x) >> 4, Math.floor(pos.z) >> 4))
  }

  remove() {
    this.world.entities.delete(this.id)
    this.#enter(null)
  }

  /** What the `kill` command does. */
  kill() {
    this.remove()
  }

  /** @param {number} x @param {number} y @param {number} z */
  moveTo(x, y, z) {
    this.x = x
    this.y = y
    this.z = z
    const half = this.width / 2
    this.box = [x - half, y, z - half, x + half, y + this.height, z + half]
    const { chunk } = this
    const chunkX = Math.floor(x) >> 4
    const chunkZ = Math.floor(z) >> 4
    if (chunk && (chunk.x !== chunkX || chunk.z !== chunkZ)) this.#enter(this.world.level.chunk(chunkX, chunkZ))
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    this.width = width
    this.height = height
    this.moveTo(this.x, this.y, this.z)
  }

  /** @param {Pos} pos @param {number} [yaw] @param {number} [pitch] */
  teleport(pos, yaw = this.yaw, pitch = this.pitch) {
    this.yaw = yaw
    this.pitch = pitch
    this.velocity = { x: 0, y: 0, z: 0 }
    this.resting = false
    this.moveTo(pos.x, pos.y, pos.z)
    this.announceMove()
  }

  /** Moves by its velocity, and stops against blocks. @param {number} step @returns {boolean} Whether it hit a wall. */
  advance(step) {
    const { velocity } = this
    const moved = sweep(this.world, this, velocity, step)
    const hitWall = moved.x !== velocity.x || moved.z !== velocity.z
    this.onGround = velocity.y < 0 && moved.y !== velocity.y
    // Sums of doubles can end a hair under the floor, which would read as the cell below.
    const y = this.onGround ? Math.round((this.y + moved.y) * 1e6) / 1e6 : this.y + moved.y
    this.moveTo(this.x + moved.x, y, this.z + moved.z)
    if (moved.x !== velocity.x) velocity.x = 0
    if (moved.y !== velocity.y) velocity.y = 0
    if (moved.z !== velocity.z) velocity.z = 0
    return hitWall
  }

  /** @param {Chunk | null} chunk */
  #enter(chunk) {
    const left = this.chunk
    left?.entities.delete(this)
    chunk?.entities.add(this)
    this.chunk = chunk
    if (left) this.hideFrom(this.#watchers(left, chunk))
    if (chunk) this.showTo(this.#watchers(chunk, left))
  }

  /** @param {Chunk | null} chunk @param {Chunk | null} [unless] @returns {Player[]} Others who hold the one, and not the other. */
  #watchers(chunk, unless) {
    const { id } = this
    const found = []
    for (const viewer of chunk?.viewers ?? []) if (viewer.id !== id && !unless?.viewers.has(viewer)) found.push(viewer)
    return found
  }

  /** @param {Player[]} viewers Never itself. @returns {boolean} Whether anybody saw it. */
  showTo(viewers) {
    if (this.hidden || viewers.length === 0) return false
    // Later moves are relative to what every viewer was last told, so a new one starts from there too.
    this.introduce(viewers, this.#told)
    this.describeTo(viewers)
    return true
  }

  /** As in vanilla, values at their default are left out: a white sheep has no wool byte. @param {Player[]} viewers */
  describeTo(viewers) {
    const metadata = [...this.#metadata.values()].filter(({ value }) => value)
    if (metadata.length > 0) this.world.broadcast('entity_metadata', { entityId: this.id, metadata }, viewers)
  }

  /** @param {Player[]} viewers @param {Pos & { yaw: number, pitch: number }} told */
  introduce(viewers, { x, y, z, yaw, pitch }) {
    const packet = {
      entityId: this.id,
      objectUUID: this.uuid,
      type: this.world.version.data.entitiesByName[this.type].id,
      x,
      y,
      z,
      yaw,
      pitch,
      headPitch: yaw,
      objectData: this.objectData,
      velocity: this.wireVelocity(),
    }
    this.world.broadcast('spawn_entity', packet, viewers)
  }

  /** @param {Player[]} viewers Never itself. */
  hideFrom(viewers) {
    if (!this.hidden) this.world.broadcast('entity_destroy', { entityIds: [this.id] }, viewers)
  }

  /** @param {boolean} hidden */
  setHidden(hidden) {
    if (hidden === this.hidden) return
    const viewers = this.#watchers(this.chunk)
    this.hideFrom(viewers)
    this.hidden = hidden
    this.showTo(viewers)
  }

  /** @param {string} name @param {object} params */
  tellOthers(name, params) {
    const { chunk } = this
    if (chunk && !this.hidden) this.world.broadcast(name, params, chunk.viewers, this)
  }

  /** Tells its viewers and, if it is a player, itself. @param {string} name @param {object} params */
  tellAll(name, params) {
    this.tellOthers(name, params)
  }

  /** @param {number} range @param {(player: Player) => boolean} [accepts] @returns {Player | null} Never a spectator. */
  nearestPlayer(range, accepts) {
    const { x, y, z } = this
    let nearest = null
    let least = range * range
    for (const player of this.world.players) {
      const squared = (player.x - x) ** 2 + (player.y - y) ** 2 + (player.z - z) ** 2
      if (squared >= least || player.spectator || (accepts && !accepts(player))) continue
      nearest = player
      least = squared
    }
    return nearest
  }

  /** @returns {Saved} */
  save() {
    const { type, uuid, x, y, z, yaw, pitch, onGround } = this
    return { type, uuid, x, y, z, yaw, pitch, onGround, velocity: { ...this.velocity } }
  }

  /** Takes up what `save` gave, before it is spawned. @param {Saved} data */
  restore({ uuid, x, y, z, yaw, pitch, onGround, velocity }) {
    Object.assign(this, { uuid, yaw, pitch, onGround, velocity: { ...velocity } })
    this.moveTo(x, y, z)
  }

  /** @param {number} entityStatus */
  announceStatus(entityStatus) {
    this.tellAll('entity_status', { entityId: this.id, entityStatus })
  }

  /** @param {string} name As minecraft-data has it. @param {string} type @param {unknown} value */
  setMetadata(name, type, value) {
    const known = this.#metadata.get(name)
    if (known ? known.value === value : !value) return
    const keys = this.world.version.data.entitiesByName[this.type].metadataKeys ?? []
    if (!known && !keys.includes(name)) return
    const datum = known ?? { key: keys.indexOf(name), type, value }
    datum.value = value
    this.#metadata.set(name, datum)
    this.#unannounced.add(datum)
    this.world.restyled.add(this)
  }

  /** @param {string} name Of a metadata byte. @param {number} bit @param {boolean} on */
  setFlag(name, bit, on) {
    const flags = Number(this.#metadata.get(name)?.value ?? 0)
    this.setMetadata(name, 'byte', on ? flags | bit : flags & ~bit)
  }

  announceMetadata() {
    if (this.#unannounced.size === 0) return
    this.tellAll('entity_metadata', { entityId: this.id, metadata: [...this.#unannounced] })
    this.#unannounced.clear()
  }

  /** @returns {Pos} */
  wireVelocity() {
    /** @param {number} speed */
    const scaled = (speed) => Math.trunc(Math.max(-3.9, Math.min(3.9, speed)) * 8000)
    return { x: scaled(this.velocity.x), y: scaled(this.velocity.y), z: scaled(this.velocity.z) }
  }

  /** Announces its motion at vanilla's rate for its kind. @param {number} interval In ticks. */
  track(interval) {
    if (this.jolted || this.ticks % interval === 0) this.announceMove()
    this.jolted = false
  }

  announceMove() {
    const told = this.#told
    const { id: entityId, x, y, z, onGround } = this
    const yaw = angleByte(this.yaw)
    const pitch = angleByte(this.pitch)
    const dX = fixed(x) - fixed(told.x)
    const dY = fixed(y) - fixed(told.y)
    const dZ = fixed(z) - fixed(told.z)
    const moved = dX !== 0 || dY !== 0 || dZ !== 0
    const turned = yaw !== told.yaw || pitch !== told.pitch
    if (onGround !== told.onGround || Math.max(Math.abs(dX), Math.abs(dY), Math.abs(dZ)) > 0x7fff) {
      const { x: dx, y: dy, z: dz } = this.velocity
      this.tellOthers('sync_entity_position', {
        entityId,
        x,
        y,
        z,
        dx,
        dy,
        dz,
        yaw: this.yaw,
        pitch: this.pitch,
        onGround,
      })
    } else if (moved) {
      this.tellOthers(turned ? 'entity_move_look' : 'rel_entity_move', { entityId, dX, dY, dZ, yaw, pitch, onGround })
    } else if (turned) {
      this.tellOthers('entity_look', { entityId, yaw, pitch, onGround })
    } else {
      return
    }
    if (yaw !== told.yaw) this.tellOthers('entity_head_rotation', { entityId, headYaw: yaw })
    this.#remember()
  }

  #remember() {
    const { x, y, z, onGround } = this
    this.#told = { x, y, z, yaw: angleByte(this.yaw), pitch: angleByte(this.pitch), onGround }
  }
}

module.exports = { Entity }
