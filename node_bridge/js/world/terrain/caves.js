const { createNoise3D } = require('simplex-noise')
const { MIN_Y } = require('../space')

/** @import { Random } from '../random' */
/** @import { Column } from './column' */

/** Noise is sampled this far apart, and blended between. */
const CELL = 4
const POINTS = 16 / CELL + 1
const FLOOR = MIN_Y + CELL
const LAVA_BELOW = -54
const TUNNEL_WIDTH = 0.115
const CAVERN_FROM = 0.72

/** From a lattice cell's first corner to each of its eight. */
const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => (i & 1) + ((i >> 1) & 1) * POINTS + (i >> 2) * POINTS ** 2)

/**
 * Blends a field through one layer of a lattice cell.
 * @param {Float64Array} layer Filled by `z * CELL + x`. @param {Float32Array} field @param {number} at @param {number} y A share of the cell.
 */
function blend(layer, field, at, y) {
  const above = at + POINTS ** 2
  const a = field[at] + (field[above] - field[at]) * y
  const b = field[at + 1] + (field[above + 1] - field[at + 1]) * y
  const c = field[at + POINTS] + (field[above + POINTS] - field[at + POINTS]) * y
  const d = field[at + POINTS + 1] + (field[above + POINTS + 1] - field[at + POINTS + 1]) * y
  for (let i = 0; i < CELL ** 2; i++) {
    const x = (i & 3) / CELL
    const z = (i >> 2) / CELL
    layer[i] = (a + (b - a) * x) * (1 - z) + (c + (d - c) * x) * z
  }
}

/** Whether a blend can fall between two values in a cell. @param {Float32Array} field @param {number} at @param {number} low @param {number} high */
function spans(field, at, low, high) {
  let over = false
  let under = false
  for (let i = 0; i < CORNERS.length; i++) {
    over ||= field[at + CORNERS[i]] > low
    under ||= field[at + CORNERS[i]] < high
  }
  return over && under
}

/** Tunnels run where two noises are both near zero; caverns open where a third is high. */
class Caves {
  #layers = [0, 1, 2].map(() => new Float64Array(CELL ** 2))

  /** @param {Random} random @param {number} lava The state that fills the deepest ones. */
  constructor(random, lava) {
    this.noises = [0, 1, 2].map(() => createNoise3D(() => random.next()))
    // Simplex noise is 0 at the origin, which would put a tunnel there on every seed.
    this.shift = 1000 + random.around(500)
    this.lava = lava
  }

  /** @param {number} west @param {number} north @param {number} layers */
  #sample(west, north, layers) {
    const fields = this.noises.map(() => new Float32Array(layers * POINTS ** 2))
    const [first, second, third] = this.noises
    for (let at = 0; at < fields[0].length; at++) {
      const x = west + (at % POINTS) * CELL + this.shift
      const y = FLOOR + Math.floor(at / POINTS ** 2) * CELL
      const z = north + (Math.floor(at / POINTS) % POINTS) * CELL
      fields[0][at] = first(x / 90, y / 56, z / 90)
      fields[1][at] = second(x / 90, y / 56, z / 90)
      // Caverns close up towards the surface.
      fields[2][at] = third(x / 70, y / 36, z / 70) - Math.max(0, y - 10) / 120
    }
    return fields
  }

  /** @param {Column} column @param {number} west @param {number} north @param {Int16Array} ceiling The highest cell that may go, by `z * 16 + x`. */
  carve(column, west, north, ceiling) {
    const cells = Math.ceil((Math.max(...ceiling) + 1 - FLOOR) / CELL)
    const fields = this.#sample(west, north, cells + 1)
    for (let cell = 0; cell < cells * 16; cell++) this.#carveCell(column, fields, cell, ceiling)
  }

  /** @param {Column} column @param {Float32Array[]} fields @param {number} cell Of the lattice. @param {Int16Array} ceiling */
  #carveCell(column, fields, cell, ceiling) {
    const cellX = cell & 3
    const cellY = cell >> 4
    const cellZ = (cell >> 2) & 3
    const at = (cellY * POINTS + cellZ) * POINTS + cellX
    const tunnel =
      spans(fields[0], at, -TUNNEL_WIDTH, TUNNEL_WIDTH) && spans(fields[1], at, -TUNNEL_WIDTH, TUNNEL_WIDTH)
    const cavern = spans(fields[2], at, CAVERN_FROM, Infinity)
    if (!tunnel && !cavern) return
    const layers = this.#layers
    for (let dy = 0; dy < CELL; dy++) {
      const y = FLOOR + cellY * CELL + dy
      for (let field = tunnel ? 0 : 2; field < (cavern ? 3 : 2); field++)
        blend(layers[field], fields[field], at, dy / CELL)
      for (let i = 0; i < CELL ** 2; i++) {
        const open =
          (tunnel && layers[0][i] ** 2 + layers[1][i] ** 2 < TUNNEL_WIDTH ** 2) ||
          (cavern && layers[2][i] > CAVERN_FROM)
        const x = cellX * CELL + (i & 3)
        const z = cellZ * CELL + (i >> 2)
        if (open && y <= ceiling[z * 16 + x]) column.set(x, y, z, y < LAVA_BELOW ? this.lava : 0)
      }
    }
  }
}

module.exports = { Caves }
