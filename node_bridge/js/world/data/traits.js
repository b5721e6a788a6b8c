/** @import { IndexedData } from 'minecraft-data' */
/** @import { Box } from '../space' */
/** @import { BlockStates } from './block-states' */

const WATER = 1
const LAVA = 2
const OPAQUE = 15
const FULL = 8
const ALWAYS_WET = /^(water|bubble_column|kelp(_plant)?|(tall_)?seagrass)$/
/** Light enters their cells, but does not cross a side that they cover. */
const SHAPED = /(_slab|_stairs|^farmland|^dirt_path)$/

/** minecraft-data has one figure a block, which for these is that of the unlit state. @type {Record<string, number>} */
const GLOW_WHEN_LIT = { furnace: 13, smoker: 13, blast_furnace: 13, redstone_lamp: 15, redstone_ore: 9 }

/** @param {Box[]} boxes @returns {number} A bit for each of `FACES` that the boxes cover whole. */
function coveredFaces(boxes) {
  let bits = 0
  for (let face = 0; face < 6; face++) {
    const axis = [1, 2, 0][face >> 1]
    const [a, b] = [(axis + 1) % 3, (axis + 2) % 3]
    let area = 0
    for (const box of boxes) {
      if (face & 1 ? box[axis + 3] >= 1 : box[axis] <= 0) area += (box[a + 3] - box[a]) * (box[b + 3] - box[b])
    }
    if (area >= 1) bits |= 1 << face
  }
  return bits
}

/** What light, fluids and explosions ask of a block, in arrays by state id. */
class Traits {
  /** @param {IndexedData} data @param {BlockStates} states */
  constructor(data, states) {
    const count = states.shapes.length
    /** 0, 1 for what dims direct sunlight, or `OPAQUE`. */
    this.opacity = new Uint8Array(count)
    /** The sides that light cannot cross, as bits in the order of `FACES`. */
    this.sealed = new Uint8Array(count)
    this.glow = new Uint8Array(count)
    /** 0, `WATER` or `LAVA`. */
    this.fluid = new Uint8Array(count)
    /** How much fluid, from 1 to `FULL`. */
    this.amount = new Uint8Array(count)
    this.source = new Uint8Array(count)
    this.resistance = new Float32Array(count)

    for (const block of data.blocksArray) {
      const { name } = block
      const has = new Set(block.states?.map((property) => property.name))
      const fluid = name === 'lava' ? LAVA : ALWAYS_WET.test(name) ? WATER : 0
      const shaped = SHAPED.test(name)
      for (let state = block.minStateId; state <= block.maxStateId; state++) {
        const lit = has.has('lit') && states.get(state, 'lit') === 'true'
        this.glow[state] = lit ? (GLOW_WHEN_LIT[name] ?? block.emitLight) : has.has('lit') ? 0 : block.emitLight
        this.opacity[state] = block.filterLight
        this.resistance[state] = block.resistance ?? 0
        if (shaped) this.sealed[state] = coveredFaces(states.shapes[state])
        if (!fluid && !(has.has('waterlogged') && states.get(state, 'waterlogged') === 'true')) continue
        const level = Number(states.get(state, 'level'))
        this.fluid[state] = fluid || WATER
        this.amount[state] = level < FULL ? FULL - level : FULL
        this.source[state] = Number(level === 0)
        this.opacity[state] ||= 1
        this.resistance[state] = Math.max(this.resistance[state], 100)
      }
    }
  }

  /** Whether direct sunlight ends at it. @param {number} state */
  shades(state) {
    return this.opacity[state] > 0 || (this.sealed[state] & 3) > 0
  }

  /** @param {number} a @param {number} b */
  sameToLight(a, b) {
    return this.opacity[a] === this.opacity[b] && this.sealed[a] === this.sealed[b] && this.glow[a] === this.glow[b]
  }
}

module.exports = { FULL, LAVA, OPAQUE, Traits, WATER, coveredFaces }
