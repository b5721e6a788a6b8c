const { chunkFrame } = require('../terrain/chunk-packet')

/** @import { Chunk } from '../terrain/chunk' */
/** @import { Player } from './player' */

/** Chunks this near are sent without waiting for a tick. */
const URGENT_RADIUS = 2
const CHUNKS_PER_TICK = 4

/** The chunks that a player has been sent, and those still owed. */
class View {
  /** @type {Set<Chunk>} */
  #sent = new Set()
  /** Furthest first. @type {{ x: number, z: number }[]} */
  #owed = []
  /** @type {Chunk | null} */
  #centre = null

  /** @param {Player} player */
  constructor(player) {
    this.player = player
  }

  /** Recentres on the player's chunk. */
  follow() {
    const { player } = this
    const centre = player.chunk
    if (!centre || centre === this.#centre) return
    this.#centre = centre
    player.send('update_view_position', { chunkX: centre.x, chunkZ: centre.z })

    const radius = player.world.settings.viewDistance
    /** @param {{ x: number, z: number }} chunk */
    const ring = ({ x, z }) => Math.max(Math.abs(x - centre.x), Math.abs(z - centre.z))
    /** @param {{ x: number, z: number }} chunk */
    const gap = ({ x, z }) => (x - centre.x) ** 2 + (z - centre.z) ** 2
    // One ring of slack, so that pacing over a border does not resend the same chunks.
    for (const chunk of this.#sent) if (ring(chunk) > radius + 1) this.#unload(chunk)
    this.#owed = []
    for (let x = centre.x - radius; x <= centre.x + radius; x++) {
      for (let z = centre.z - radius; z <= centre.z + radius; z++) {
        if (!player.world.level.knownChunk(x, z)?.viewers.has(player)) this.#owed.push({ x, z })
      }
    }
    this.#owed.sort((a, b) => ring(b) - ring(a) || gap(b) - gap(a))
    this.#deliver(this.#owed.filter((chunk) => ring(chunk) <= URGENT_RADIUS).length)
  }

  tick() {
    this.follow()
    this.#deliver(CHUNKS_PER_TICK)
  }

  clear() {
    for (const chunk of this.#sent) this.#unload(chunk)
    this.#owed = []
    this.#centre = null
  }

  /** @param {number} count */
  #deliver(count) {
    const { player } = this
    for (let left = count; left > 0; left--) {
      const next = this.#owed.pop()
      if (!next) return
      const chunk = player.world.level.chunk(next.x, next.z)
      player.connection.write(chunkFrame(player.world.version, chunk.column, chunk.x, chunk.z, player.world.dimension))
      player.world.level.signs.show(chunk, player)
      this.#sent.add(chunk)
      chunk.viewers.add(player)
      for (const entity of chunk.entities) if (entity !== player) entity.showTo([player])
    }
  }

  /** @param {Chunk} chunk */
  #unload(chunk) {
    const { player } = this
    for (const entity of chunk.entities) if (entity !== player) entity.hideFrom([player])
    player.send('unload_chunk', { chunkX: chunk.x, chunkZ: chunk.z })
    this.#sent.delete(chunk)
    chunk.viewers.delete(player)
  }
}

module.exports = { View }
