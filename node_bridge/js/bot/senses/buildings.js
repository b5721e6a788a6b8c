// Tells what somebody built from what grew. The server does not say who placed a block, so this goes by its kind,
// for logs by their shape, and for ground, such as stone, terracotta or snow, by the walls and rooms that it forms.
const { Rooms } = require('./rooms')

/** @typedef {import('./scan').Cell} Cell */
/** @typedef {'tree' | 'post' | 'wall'} Timber */

/** Anything within this many blocks of a built one, on every axis, counts as part of the building. */
const GROUNDS = 4
/** People leave these in woods and mines. Only in a room do they make a building. */
const CAMP = /^(crafting_table|furnace|torch|wall_torch)$/
/** Ground that stands this thin, for this long and at least two high, was put up by somebody. */
const WALL = { thickness: 2, length: 3 }
/** A guest who is told to may dig a wall of these, which costs nothing to mend. */
const PLAIN = /^(dirt|grass_block|stone)$/
const THICKEST_TRUNK = 4
const LARGEST_TREE = 400
const AROUND = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dz) => [dx, dy, dz])))
const FACES = AROUND.filter((step) => step.filter(Boolean).length === 1)

/** @param {import('./terrain').Kind} kind */
const isLog = ({ name }) => name.endsWith('_log')
/** Leaves that a player placed never decay. @param {import('./terrain').Kind} kind */
const isHedge = ({ name, block }) => name.endsWith('_leaves') && String(block?.getProperties().persistent) === 'true'

/** It keeps what it has seen, so it serves for one question or one trip. */
class Buildings {
  /** @param {Pick<import('../body').Body, 'terrain' | 'spared'>} body @param {string[]} wild the blocks that nature makes */
  constructor({ terrain, spared }, wild) {
    this.terrain = terrain
    this.spared = spared
    this.rooms = new Rooms(terrain, (cell) => this.made(cell))
    this.wild = new Set(wild)
    /** The built cells in each cube of `GROUNDS` a side. @type {Map<string, Cell[]>} */
    this.cubes = new Map()
    /** @type {Map<string, Timber>} */
    this.timbers = new Map()
  }

  /** Whether a block is of a kind that people make, and the colony did not set it down. @param {Cell} cell */
  made(cell) {
    const kind = this.terrain.at(...cell)
    return Boolean(kind.block) && (!this.wild.has(kind.name) || isHedge(kind)) && !this.spared.isPlaced(cell)
  }

  /** Whether this very block is somebody else's work, or bears some. @param {Cell} cell */
  placed(cell) {
    if (this.spared.isPlaced(cell)) return false
    if (this.wall(cell) && !PLAIN.test(this.terrain.at(...cell).name)) return true
    if (this.made(cell) || this.bears(cell) || this.roomsBeside(cell).includes('furnished')) return true
    return isLog(this.terrain.at(...cell)) && (this.timber(cell) !== 'tree' || this.near(cell))
  }

  /** Whether something made stands on a block, or may hang from it, as a torch or a ladder does. @param {Cell} cell */
  bears([x, y, z]) {
    return FACES.some(([dx, dy, dz]) => {
      /** @type {Cell} */
      const next = [x + dx, y + dy, z + dz]
      return this.made(next) && (dy > 0 || !this.terrain.at(...next).full)
    })
  }

  /** Whether a block of ground is part of a straight wall that stands in the open. @param {Cell} cell */
  wall([x, y, z]) {
    if (!this.terrain.at(x, y, z).roof) return false
    for (const dx of [0, 1]) {
      const dz = 1 - dx
      if (!this.#thin(x, y, z, dz, dx)) continue
      /** @param {number} step along the wall */
      const stands = (step) => {
        const thin = (/** @type {number} */ level) => this.#thin(x + step * dx, level, z + step * dz, dz, dx)
        return thin(y) && (thin(y + 1) || thin(y - 1))
      }
      let length = 0
      for (let step = 0; length < WALL.length && stands(step); step++) length++
      for (let step = -1; length > 0 && length < WALL.length && stands(step); step--) length++
      // What is left between two tunnels is no wall.
      const outdoors = (/** @type {number} */ step) => this.terrain.cover(x + step * dz, y - 1, z + step * dx) === 0
      if (length >= WALL.length && [-2, -1, 1, 2].some(outdoors)) return !this.spared.isPlaced([x, y, z])
    }
    return false
  }

  /**
   * Whether a block has air close by on both sides.
   * @param {number} x @param {number} y @param {number} z @param {number} dx @param {number} dz
   */
  #thin(x, y, z, dx, dz) {
    if (!this.terrain.at(x, y, z).roof) return false
    let thickness = 1
    for (let way = -1; way <= 1; way += 2) {
      for (let step = way; this.terrain.at(x + step * dx, y, z + step * dz).full; step += way) {
        if (++thickness > WALL.thickness) return false
      }
    }
    return true
  }

  /** The rooms whose wall, floor or roof a cell is. @param {Cell} cell */
  roomsBeside([x, y, z]) {
    return AROUND.map(([dx, dy, dz]) => this.rooms.at([x + dx, y + dy, z + dz])).filter(Boolean)
  }

  /** Whether a way may be dug here. Whoever is trapped may dig a building's grounds, but no part of it. @param {Cell} cell @param {boolean} trapped */
  mayDig(cell, trapped) {
    if (!trapped) return !this.near(cell)
    if (this.made(cell) || this.wall(cell)) return false
    /** @type {Cell} */
    const above = [cell[0], cell[1] + 1, cell[2]]
    // A room may be known only by a window, two above its floor.
    const floor = this.terrain.at(...above).open && this.rooms.at([cell[0], cell[1] + 2, cell[2]]) !== null
    return !this.made(above) && !floor && this.roomsBeside(cell).length === 0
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
    if (isLog(kind) && this.wild.has(kind.name)) return this.timber(cell) === 'wall' && !this.spared.isPlaced(cell)
    return (this.made(cell) && !CAMP.test(kind.name)) || this.wall(cell) || this.rooms.at(cell) !== null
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

/** @param {import('../body').Body} body @param {{cell: Cell, wild: string[], near: boolean}} query */
function placed(body, { cell, wild, near }) {
  const buildings = new Buildings(body, wild)
  return buildings.placed(cell) || (near && buildings.near(cell))
}

/** Small boxes that between them hold all that is built in a large one. @param {import('../body').Body} body @param {{low: Cell, high: Cell, wild: string[]}} query */
function built(body, { low, high, wild }) {
  const buildings = new Buildings(body, wild)
  const [from, to] = [low, high].map((corner) => corner.map((value) => Math.floor(value / GROUNDS)))
  const boxes = []
  for (let x = from[0]; x <= to[0]; x++) {
    for (let y = from[1]; y <= to[1]; y++) {
      for (let z = from[2]; z <= to[2]; z++) {
        const cells = buildings.builtIn([x, y, z])
        if (cells.length === 0) continue
        boxes.push([Math.min, Math.max].map((end) => [0, 1, 2].map((axis) => end(...cells.map((cell) => cell[axis])))))
      }
    }
  }
  return boxes
}

module.exports = { Buildings, built, placed }
