const { FACES, MIN_Y, STEPS } = require('../space')
const { indexOf } = require('./column')

/** @import { BlockStates } from '../data/block-states' */
/** @import { Random } from '../random' */
/** @import { Column } from './column' */

/**
 * @typedef {object} Vein
 * @property {string} block
 * @property {number} tries For each chunk. One above the ground places nothing.
 * @property {number} low
 * @property {number} high
 * @property {number} size
 * @property {boolean} [peaked] Likeliest in the middle of its range.
 * @property {number} [shy] The chance that a block beside air is left out.
 */

/** Vanilla's figures for plains. @type {Vein[]} */
const VEINS = [
  { block: 'dirt', tries: 7, low: 0, high: 160, size: 33 },
  { block: 'gravel', tries: 14, low: -64, high: 319, size: 33 },
  ...['granite', 'diorite', 'andesite'].flatMap((block) => [
    { block, tries: 2, low: 0, high: 60, size: 64 },
    { block, tries: 1 / 6, low: 64, high: 128, size: 64 },
  ]),
  { block: 'tuff', tries: 2, low: -64, high: 0, size: 64 },
  { block: 'coal_ore', tries: 20, low: 0, high: 192, size: 17, peaked: true, shy: 0.5 },
  { block: 'iron_ore', tries: 10, low: -24, high: 56, size: 9, peaked: true },
  { block: 'iron_ore', tries: 10, low: -64, high: 72, size: 4 },
  { block: 'gold_ore', tries: 4, low: -64, high: 32, size: 9, peaked: true, shy: 0.5 },
  { block: 'gold_ore', tries: 0.5, low: -64, high: -48, size: 9, shy: 0.5 },
  { block: 'redstone_ore', tries: 4, low: -64, high: 15, size: 8 },
  { block: 'redstone_ore', tries: 8, low: -96, high: -32, size: 8, peaked: true },
  { block: 'diamond_ore', tries: 7, low: -144, high: 16, size: 4, peaked: true, shy: 0.5 },
  { block: 'diamond_ore', tries: 2, low: -64, high: -4, size: 8, shy: 0.5 },
  { block: 'diamond_ore', tries: 1 / 9, low: -144, high: 16, size: 12, peaked: true, shy: 0.7 },
  { block: 'diamond_ore', tries: 4, low: -144, high: 16, size: 8, peaked: true, shy: 1 },
  { block: 'lapis_ore', tries: 2, low: -32, high: 32, size: 7, peaked: true },
  { block: 'lapis_ore', tries: 4, low: -64, high: 64, size: 7, shy: 1 },
  { block: 'copper_ore', tries: 16, low: -16, high: 112, size: 10, peaked: true },
]
/** From this size a vein is one ball, which is far cheaper than a string of them. */
const POCKET_SIZE = 33
const STONE = 1
const DEEPSLATE = 2

/** Swaps rock for ores and pockets. A vein that leaves its chunk comes back in on the far side. */
class Veins {
  /** @param {BlockStates} states @param {Vein[]} [veins] */
  constructor(states, veins = VEINS) {
    /** `STONE` or `DEEPSLATE` for the states that a vein replaces. */
    this.rock = new Uint8Array(states.shapes.length)
    for (const name of ['stone', 'granite', 'diorite', 'andesite']) this.rock[states.id(name)] = STONE
    for (const name of ['deepslate', 'tuff']) this.rock[states.id(name)] = DEEPSLATE
    this.veins = veins.map(({ block, peaked = false, shy = 0, ...figures }) => {
      const deep = block.endsWith('_ore') ? `deepslate_${block}` : block
      return { ...figures, peaked, shy, inRock: [0, states.id(block), states.id(deep)] }
    })
  }

  /** @param {Column} column Its sections up to `top` must be arrays. @param {number} top @param {Random} random */
  place(column, top, random) {
    for (const vein of this.veins) {
      const { tries, low, high, size, peaked } = vein
      for (let left = tries; random.next() < left; left--) {
        const y = Math.round(low + (high - low) * (peaked ? (random.next() + random.next()) / 2 : random.next()))
        if (y > top + 2 || y < MIN_Y) continue
        const [x, z] = [random.between(0, 15), random.between(0, 15)]
        const salt = random.next()
        if (size >= POCKET_SIZE) {
          this.#ball(column, top, vein, salt, x + salt, y, z + random.next(), size / 16 + 0.5 + salt * 0.6)
          continue
        }
        const angle = random.next() * Math.PI
        const [dx, dz] = [(Math.sin(angle) * size) / 8, (Math.cos(angle) * size) / 8]
        const [fromY, toY] = [y + random.between(-2, 0), y + random.between(-2, 0)]
        for (let i = 0; i < size; i++) {
          const along = i / size
          const radius = (((Math.sin(Math.PI * along) + 1) * random.next() * size) / 16 + 1) / 2
          const out = 1 - 2 * along
          this.#ball(column, top, vein, salt, x + dx * out, fromY + (toY - fromY) * along, z + dz * out, radius)
        }
      }
    }
  }

  /**
   * @param {Column} column @param {number} top @param {{ shy: number, inRock: number[] }} vein
   * @param {number} salt Gives a cell the same luck in every ball of a vein.
   * @param {number} x @param {number} y @param {number} z @param {number} radius
   */
  #ball(column, top, { shy, inRock }, salt, x, y, z, radius) {
    for (let atY = Math.max(MIN_Y + 1, Math.ceil(y - radius - 0.5)); atY + 0.5 < y + radius && atY <= top; atY++) {
      const section = /** @type {Uint16Array} */ (column.sections[(atY - MIN_Y) >> 4])
      for (let atZ = Math.ceil(z - radius - 0.5); atZ + 0.5 < z + radius; atZ++) {
        const room = radius * radius - (atY + 0.5 - y) ** 2 - (atZ + 0.5 - z) ** 2
        if (room <= 0) continue
        const half = Math.sqrt(room)
        for (let atX = Math.ceil(x - half - 0.5); atX + 0.5 < x + half; atX++) {
          const index = indexOf(atX, atY, atZ)
          const rock = this.rock[section[index]]
          if (!rock || (shy && (salt * (index + 1) * 977) % 1 < shy && isExposed(column, atX, atY, atZ))) continue
          section[index] = inRock[rock]
        }
      }
    }
  }
}

/** @param {Column} column @param {number} x @param {number} y @param {number} z */
function isExposed(column, x, y, z) {
  return FACES.some((face) => column.get(x + STEPS[face][0], y + STEPS[face][1], z + STEPS[face][2]) === 0)
}

module.exports = { Veins }
