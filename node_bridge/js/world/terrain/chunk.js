/** @import { Entity } from '../entities/entity' */
/** @import { Player } from '../player/player' */
/** @import { Column } from './column' */
/** @import { Generator } from './level' */

/** A 16 by 16 piece of the world, with who is in it and who can see it. */
class Chunk {
  /** @type {Set<Entity>} */
  entities = new Set()
  /** The players who have been sent it. @type {Set<Player>} */
  viewers = new Set()
  /** Chunks round the world spawn keep running with nobody near, as do those that a command forced. */
  atSpawn = false
  forced = false
  /** @type {Column | null} */
  #column = null
  #edited = false

  /** @param {Generator} generator @param {number} x @param {number} z */
  constructor(generator, x, z) {
    this.generator = generator
    this.x = x
    this.z = z
  }

  /** @returns {Column} */
  get column() {
    this.#column ??= this.generator.generate(this.x, this.z)
    return this.#column
  }

  get ticking() {
    return this.atSpawn || this.forced || this.viewers.size > 0
  }

  /** @param {number} x @param {number} y @param {number} z @param {number} state */
  set(x, y, z, state) {
    // A generator may hand the same column to many chunks.
    if (!this.#edited) this.#column = this.column.copy()
    this.#edited = true
    this.column.set(x, y, z, state)
  }

  /** Frees the blocks of an unseen chunk if they can be generated again. */
  release() {
    if (!this.ticking && !this.#edited) this.#column = null
  }
}

module.exports = { Chunk }
