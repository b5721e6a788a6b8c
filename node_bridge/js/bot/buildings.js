// Tells what somebody built from what grew. The server does not say who placed a block, so this goes by its kind,
// and for logs by their shape.

/** @typedef {import('./scan').Cell} Cell */
/** @typedef {'tree' | 'post' | 'wall'} Timber */

/** Anything within this many blocks of a built one, on every axis, counts as part of the building. */
const GROUNDS = 4
/** People leave these in woods and mines. */
const CAMP = /^(crafting_table|furnace|torch|wall_torch)$/
const THICKEST_TRUNK = 4
const LARGEST_TREE = 400
const AROUND = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dz) => [dx, dy, dz])))

/** @param {import('./terrain').Kind} kind */
const isLog = ({ name }) => name.endsWith('_log')
/** Leaves that a player placed never decay. @param {import('./terrain').Kind} kind */
const isHedge = ({ name, block }) => name.endsWith('_leaves') && String(block?.getProperties().persistent) === 'true'

/** It keeps what it has seen, so it serves for one question or one trip. */
class Buildings {
  /** @param {import('./terrain').Terrain} terrain @param {string[]} wild the blocks that nature makes */
  constructor(terrain, wild) {
    this.terrain = terrain
    this.wild = new Set(wild)
    /** The built cells in each cube of `GROUNDS` a side. @type {Map<string, Cell[]>} */
    this.cubes = new Map()
    /** @type {Map<string, Timber>} */
    this.timbers = new Map()
  }

  /** Whether this very block is somebody's work. @param {Cell} cell */
  placed(cell) {
    const kind = this.terrain.at(...cell)
    if (!this.wild.has(kind.name) || isHedge(kind)) return true
    return isLog(kind) && (this.timber(cell) !== 'tree' || this.near(cell))
  }

  /** Whether a cell lies in a building's grounds. @param {Cell} cell */
  near(cell) {
    const [x, y, z] = cell.map((value) => Math.floor(value / GROUNDS))
    /** @param {Cell} other */
    const close = (other) => other.every((value, axis) => Math.abs(value - cell[axis]) <= GROUNDS)
    return AROUND.some(([dx, dy, dz]) => this.builtIn([x + dx, y + dy, z + dz]).some(close))
  }

  /** @param {Cell} cube */
  builtIn(cube) {
    let cells = this.cubes.get(cube.join())
    if (cells) return cells
    cells = []
    const [left, bottom, back] = cube.map((value) => value * GROUNDS)
    for (let x = left; x < left + GROUNDS; x++) {
      for (let y = bottom; y < bottom + GROUNDS; y++) {
        for (let z = back; z < back + GROUNDS; z++) if (this.built([x, y, z])) cells.push([x, y, z])
      }
    }
    this.cubes.set(cube.join(), cells)
    return cells
  }

  /** @param {Cell} cell */
  built(cell) {
    const kind = this.terrain.at(...cell)
    if (!kind.block || CAMP.test(kind.name)) return false
    return !this.wild.has(kind.name) || isHedge(kind) || (isLog(kind) && this.timber(cell) === 'wall')
  }

  /** What the logs that hang together with this one make. A tree has a narrow foot and living leaves. @param {Cell} start */
  timber(start) {
    const known = this.timbers.get(start.join())
    if (known) return known
    const logs = new Map([[start.join(), start]])
    let leafy = false
    for (const [x, y, z] of logs.values()) {
      if (logs.size > LARGEST_TREE) break
      for (const [dx, dy, dz] of AROUND) {
        /** @type {Cell} */
        const next = [x + dx, y + dy, z + dz]
        const kind = this.terrain.at(...next)
        if (isLog(kind)) logs.set(next.join(), next)
        else leafy ||= kind.name.endsWith('_leaves') && !isHedge(kind)
      }
    }
    const heights = [...logs.values()].map(([, y]) => y)
    const lowest = Math.min(...heights)
    const wide = heights.filter((y) => y === lowest).length > THICKEST_TRUNK
    const timber = wide ? 'wall' : leafy ? 'tree' : 'post'
    for (const key of logs.keys()) this.timbers.set(key, timber)
    return timber
  }
}

/** @param {import('./body').Body} body @param {{cell: Cell, wild: string[], near: boolean}} query */
function placed({ terrain }, { cell, wild, near }) {
  const buildings = new Buildings(terrain, wild)
  return buildings.placed(cell) || (near && buildings.near(cell))
}

module.exports = { Buildings, placed }
