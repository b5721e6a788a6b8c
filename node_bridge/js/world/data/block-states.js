const { Traits } = require('./traits')

/** @import { IndexedData } from 'minecraft-data' */
/** @import { Box } from '../space' */

/** @typedef {Record<string, string>} Properties */
/** @typedef {{ name: string, values: string[], stride: number }} Property */
/** @typedef {{ name: string, first: number, initial: number, properties: Property[] }} Kind */

/** @param {Box} box */
const fillsCell = (box) => box[0] === 0 && box[1] === 0 && box[2] === 0 && box[3] === 1 && box[4] === 1 && box[5] === 1

/** The world holds blocks as state ids. These tables say what an id means. */
class BlockStates {
  /** @type {Map<string, Kind>} */
  kinds = new Map()
  /** By state id. @type {Kind[]} */
  kindOf = []
  /** Collision boxes within the cell, by state id. @type {Box[][]} */
  shapes = []

  /** @param {IndexedData} data */
  constructor(data) {
    const collisions = /** @type {any} */ (data.blockCollisionShapes)
    for (const block of data.blocksArray) {
      let stride = block.maxStateId - block.minStateId + 1
      const properties = (block.states ?? []).map(({ name, type, values, num_values: count }) => {
        stride /= count
        return { name, stride, values: type === 'bool' ? ['true', 'false'] : (values ?? []).map(String) }
      })
      const kind = { name: block.name, first: block.minStateId, initial: block.defaultState, properties }
      this.kinds.set(block.name, kind)
      const shape = collisions.blocks[block.name]
      for (let state = block.minStateId; state <= block.maxStateId; state++) {
        this.kindOf[state] = kind
        this.shapes[state] = collisions.shapes[Array.isArray(shape) ? shape[state - kind.first] : shape] ?? []
      }
    }
    this.cubes = Uint8Array.from(this.shapes, (boxes) => Number(boxes.some(fillsCell)))
    /** Those whose shape depends on who touches them. */
    this.yielding = Uint8Array.from(this.kindOf, ({ name }) => Number(name === 'scaffolding' || name === 'powder_snow'))
    /** @type {Traits} */
    this.traits = new Traits(data, this)
  }

  /** @param {string} name @param {Properties} [properties] @returns {number} */
  id(name, properties = {}) {
    const kind = this.kinds.get(name)
    if (!kind) throw new RangeError(`Unknown block: ${name}`)
    return this.with(kind.initial, properties)
  }

  /** @param {number} state */
  name(state) {
    return this.kindOf[state].name
  }

  /** @param {number} state @param {string} name @returns {string} Empty if the block has no such property. */
  get(state, name) {
    const { first, properties } = this.kindOf[state]
    const property = properties.find((candidate) => candidate.name === name)
    return property ? property.values[Math.floor((state - first) / property.stride) % property.values.length] : ''
  }

  /** Changes that do not apply to the block are skipped. @param {number} state @param {Properties} changes */
  with(state, changes) {
    let changed = state
    for (const { name, values, stride } of this.kindOf[state].properties) {
      const wanted = values.indexOf(changes[name])
      if (wanted >= 0) changed += (wanted - values.indexOf(this.get(state, name))) * stride
    }
    return changed
  }

  /** @param {number} state @param {Properties} properties */
  matches(state, properties) {
    return Object.entries(properties).every(([name, value]) => this.get(state, name) === value)
  }

  /** @param {number} state */
  isCube(state) {
    return this.cubes[state] === 1
  }

  /** Whether it smothers a bed or holds down a chest's lid. @param {number} state */
  isOpaque(state) {
    return this.isCube(state) && !/(leaves|glass)$/.test(this.name(state))
  }
}

module.exports = { BlockStates }
