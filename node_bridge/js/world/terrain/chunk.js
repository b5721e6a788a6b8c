const { indexOf } = require('./column')
const { Survey } = require('./survey')

/** @import { Traits } from '../data/traits' */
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
  /** The states set since it was generated, by `y * 256 + z * 16 + x`. @type {Map<number, number>} */
  edits = new Map()
  /** Light levels plus one, where they have been worked out: sky then block, by section. @type {(Uint8Array | undefined)[]} */
  light = []
  /** @type {Column | null} */
  #column = null
  /** @type {Survey | null} */
  #survey = null

  /** @param {Generator} generator @param {Traits} traits @param {number} x @param {number} z */
  constructor(generator, traits, x, z) {
    this.generator = generator
    this.traits = traits
    this.x = x
    this.z = z
  }

  /** @returns {Column} */
  get column() {
    if (this.#column) return this.#column
    const generated = this.generator.generate(this.x, this.z)
    this.#column = this.modified ? generated.copy() : generated
    for (const [cell, state] of this.edits) this.#column.set(cell, cell >> 8, cell >> 4, state)
    return this.#column
  }

  /** @returns {Survey} */
  get survey() {
    this.#survey ??= new Survey(this.traits, this.column)
    return this.#survey
  }

  get loaded() {
    return this.#column !== null
  }

  get modified() {
    return this.edits.size > 0
  }

  get ticking() {
    return this.atSpawn || this.forced || this.viewers.size > 0
  }

  /** @param {number} x @param {number} y @param {number} z @param {number} state */
  set(x, y, z, state) {
    if (!this.modified) {
      // A generator may hand the same column to many chunks.
      this.#column = this.column.copy()
      this.#survey = null
    }
    const before = this.column.get(x, y, z)
    this.column.set(x, y, z, state)
    this.edits.set(y * 256 + indexOf(x, 0, z), state)
    this.#survey?.revise(x, y, z, before)
  }

  /** Frees its packet, which is a third of its size and of use only to the next player to come near. */
  dropFrame() {
    if (this.#column) this.#column.frame = null
  }

  /** Frees its blocks; they can be generated again. */
  release() {
    this.#column = null
    this.#survey = null
    this.light = []
  }
}

module.exports = { Chunk }
