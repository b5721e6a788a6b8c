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

/** @param {Float32Array} field @param {number} at @param {number} x @param {number} y @param {number} z Shares of the cell. */
function blend(field, at, x, y, z) {
  const above = at + POINTS ** 2
  const a = field[at] + (field[above] - field[at]) * y
  const b = field[at + 1] + (field[above + 1] - field[at + 1]) * y
  const c = field[at + POINTS] + (field[above + POINTS] - field[at + POINTS]) * y
  const d = field[at + POINTS + 1] + (field[above + POINTS + 1] - field[at + POINTS + 1]) * y
  return (a + (b - a) * x) * (1 - z) + (c + (d - c) * x) * z
}

/** Whether a blend can fall between two values in a cell. @param {Float32Array} field @param {number} at @param {number} low @param {number} high */
function spans(field, at, low, high) {
  return CORNERS.some((corner) => field[at + corner] > low) && CORNERS.some((corner) => field[at + corner] < high)
}

/** Tunnels run where two noises are both near zero; caverns open where a third is high. */
class Caves {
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
    const [first, second, third] = this.#sample(west, north, cells + 1)
    for (let cell = 0; cell < cells * 16; cell++) {
      const [cellX, cellY, cellZ] = [cell & 3, cell >> 4, (cell >> 2) & 3]
      const at = (cellY * POINTS + cellZ) * POINTS + cellX
      const tunnel = spans(first, at, -TUNNEL_WIDTH, TUNNEL_WIDTH) && spans(second, at, -TUNNEL_WIDTH, TUNNEL_WIDTH)
      const cavern = spans(third, at, CAVERN_FROM, Infinity)
      if (!tunnel && !cavern) continue
      for (let i = 0; i < CELL ** 3; i++) {
        const [dx, dy, dz] = [(i & 3) / CELL, (i >> 4) / CELL, ((i >> 2) & 3) / CELL]
        const open =
          (tunnel && blend(first, at, dx, dy, dz) ** 2 + blend(second, at, dx, dy, dz) ** 2 < TUNNEL_WIDTH ** 2) ||
          (cavern && blend(third, at, dx, dy, dz) > CAVERN_FROM)
        if (!open) continue
        const [x, y, z] = [(cellX + dx) * CELL, FLOOR + (cellY + dy) * CELL, (cellZ + dz) * CELL]
        if (y <= ceiling[z * 16 + x]) column.set(x, y, z, y < LAVA_BELOW ? this.lava : 0)
      }
    }
  }
}

module.exports = { Caves }
