// Rooms, for telling a hut of stone or dirt from a hill. A room is a small roofed space, at least 2 by 2 somewhere,
// with something in it or in its walls that a person made. Each level of it is judged by itself, so that a stair
// down to a mine does not make it part of the mine.

/** @typedef {import('./scan').Cell} Cell */
/** @typedef {import('./terrain').Kind} Kind */
/** @typedef {'furnished' | 'bare'} Room A bare one has only whole blocks that were made, such as planks or glass. */

const HIGHEST_ROOF = 8
const WIDEST = 20
const FURNITURE = /^(crafting_table|furnace|smoker|blast_furnace|barrel|bookshelf)$/
const LEVEL = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
]

/** @param {Kind} kind */
const isSpace = ({ top, door, water }) => top < 1 && !door && !water

class Rooms {
  /** @type {Map<string, Room | null>} */
  #known = new Map()

  /** @param {import('./terrain').Terrain} terrain @param {(cell: Cell) => boolean} made Whether a block is somebody's work. */
  constructor(terrain, made) {
    this.terrain = terrain
    this.made = made
  }

  /** @param {Cell} cell @returns {Room | null} The room whose space it is part of. */
  at(cell) {
    if (!this.#indoors(...cell)) return null
    if (!this.#known.has(cell.join())) this.#survey(cell)
    return this.#known.get(cell.join()) ?? null
  }

  /** @param {number} x @param {number} y @param {number} z */
  #indoors(x, y, z) {
    if (!isSpace(this.terrain.at(x, y, z))) return false
    for (let rise = 1; rise <= HIGHEST_ROOF; rise++) {
      const { top, name } = this.terrain.at(x, y + rise, z)
      if (top >= 0.5 && !name.endsWith('_leaves')) return true
    }
    return false
  }

  /** @param {Cell} start */
  #survey(start) {
    const cells = new Map([[start.join(), start]])
    /** @type {Cell[]} */
    const walls = []
    let small = true
    for (const [x, y, z] of cells.values()) {
      // A cell that is known by now belongs to a space that was given up as too large.
      small = Math.max(Math.abs(x - start[0]), Math.abs(z - start[2])) <= WIDEST && !this.#known.has([x, y, z].join())
      if (!small) break
      for (const [dx, dz] of LEVEL) {
        /** @type {Cell} */
        const next = [x + dx, y, z + dz]
        if (this.#indoors(...next)) cells.set(next.join(), next)
        else if (!isSpace(this.terrain.at(...next))) walls.push(next)
      }
    }
    /** @param {Cell} cell */
    const square = ([x, y, z]) =>
      [`${x + 1},${y},${z}`, `${x},${y},${z + 1}`, `${x + 1},${y},${z + 1}`].every((key) => cells.has(key))
    const floor = [...cells.values()]
    const things = small && floor.some(square) ? [...walls, ...floor.flatMap((cell) => this.#column(cell))] : []
    const made = things.filter(this.made).map((cell) => this.terrain.at(...cell))
    const room = made.some(({ full, name }) => !full || FURNITURE.test(name))
      ? 'furnished'
      : made.length
        ? 'bare'
        : null
    for (const key of cells.keys()) this.#known.set(key, room)
  }

  /** From the floor to the ceiling, with both. @param {Cell} cell @returns {Cell[]} */
  #column([x, y, z]) {
    /** @type {Cell[]} */
    const cells = [[x, y, z]]
    for (const way of [-1, 1]) {
      for (let step = 1; step <= HIGHEST_ROOF; step++) {
        cells.push([x, y + way * step, z])
        if (this.terrain.at(x, y + way * step, z).full) break
      }
    }
    return cells
  }
}

module.exports = { Rooms }
