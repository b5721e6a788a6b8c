// Blocks by state id, straight from the chunks that the server sent. Building a prismarine-block object for each
// look is most of what searching and physics would otherwise cost.
const { Kinds, UNLOADED } = require('./kinds')
const { cuts } = require('./shapes')

/** @typedef {import('./kinds').Kind} Kind */
/** @typedef {{x: number, y: number, z: number}} Point */

/** @type {[number, number, number][]} */
const SIDES = [
  [0, 1, 0],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
  [0, -1, 0],
]

class Terrain {
  /** @param {import('mineflayer').Bot} bot */
  constructor(bot) {
    this.bot = bot
    /** @type {Map<number, any>} */
    this.columns = new Map()
    this.kinds = Kinds.in(bot.registry)
    /** Whether rock lies over the whole dimension, as in the Nether. */
    this.ceiling = false
    this.lastKey = -1
    this.lastColumn = undefined
    /** Told of each change of a block's state. @type {((x: number, y: number, z: number, was: number, now: number) => void)[]} */
    this.watchers = []
    bot.on('chunkColumnLoad', (at) => {
      this.lastKey = -1
      this.columns.set(Terrain.key(at.x, at.z), bot.world.getColumnAt(at))
    })
    bot.on('chunkColumnUnload', (at) => {
      this.lastKey = -1
      this.columns.delete(Terrain.key(at.x, at.z))
    })
  }

  /** @param {number} x @param {number} z */
  static key(x, z) {
    return (((x >> 4) & 0x7fff) << 15) | ((z >> 4) & 0x7fff)
  }

  /** @param {number} stateId @returns {Kind} */
  kind(stateId) {
    return this.kinds.of(stateId)
  }

  /** The state id in a cell; -1 where no chunk is loaded. @param {number} x @param {number} y @param {number} z */
  stateAt(x, y, z) {
    const key = Terrain.key(x, z)
    if (key !== this.lastKey) {
      this.lastKey = key
      this.lastColumn = this.columns.get(key)
    }
    const column = this.lastColumn
    if (!column) return -1
    const height = y - column.minY
    if (height < 0 || height >> 4 >= column.sections.length) return 0
    const blocks = column.sections[height >> 4].data
    const index = ((height & 15) << 8) | ((z & 15) << 4) | (x & 15)
    // The usual width needs none of the library's divisions.
    if (blocks.data?.bitsPerValue !== 4) return blocks.get(index) ?? 0
    return blocks.palette[(blocks.data.data[index >> 3] >>> ((index & 7) << 2)) & 15] ?? 0
  }

  /** @param {number} x @param {number} y @param {number} z */
  at(x, y, z) {
    const stateId = this.stateAt(x, y, z)
    return stateId < 0 ? UNLOADED : this.kind(stateId)
  }

  /** Takes the server's word on a cell. @param {number} x @param {number} y @param {number} z @param {number} stateId */
  change(x, y, z, stateId) {
    const was = this.stateAt(x, y, z)
    if (was < 0 || was === stateId) return
    this.lastColumn.setBlockStateId({ x: x & 15, y, z: z & 15 }, stateId)
    for (const watcher of this.watchers) watcher(x, y, z, was, stateId)
  }

  /** How many blocks of ground or roof lie over a cell. @param {number} x @param {number} y @param {number} z */
  cover(x, y, z) {
    // No way leads out from under a ceiling, so no place there is deeper than another.
    if (this.ceiling) return 0
    let blocks = 0
    // Only the sky is this much air in a row.
    for (let level = y + 2, air = 0; air < 24 && level < 320; level++) {
      const { roof } = this.at(x, level, z)
      blocks += Number(roof)
      air = roof ? 0 : air + 1
    }
    return blocks
  }

  /** @param {Point} point */
  loadedAround({ x, z }) {
    return [-16, 0, 16].every((dx) => [-16, 0, 16].every((dz) => this.columns.has(Terrain.key(x + dx, z + dz))))
  }

  /** Whether no whole cube or shut door lies between two points, the cell of the second aside. @param {Point} a @param {Point} b */
  clearLine(a, b) {
    const steps = Math.ceil(Math.hypot(b.x - a.x, b.y - a.y, b.z - a.z) * 8)
    const [endX, endY, endZ] = [Math.floor(b.x), Math.floor(b.y), Math.floor(b.z)]
    let [lastX, lastY, lastZ] = [Math.floor(a.x), Math.floor(a.y), Math.floor(a.z)]
    for (let step = 1; step < steps; step++) {
      const x = Math.floor(a.x + ((b.x - a.x) * step) / steps)
      const y = Math.floor(a.y + ((b.y - a.y) * step) / steps)
      const z = Math.floor(a.z + ((b.z - a.z) * step) / steps)
      if (step > 1 && x === lastX && y === lastY && z === lastZ) continue
      // Two blocks that meet at an edge leave no gap to see through.
      const sealed =
        Number(x !== lastX) + Number(y !== lastY) + Number(z !== lastZ) > 1 &&
        (x === lastX || this.at(x, lastY, lastZ).full) &&
        (y === lastY || this.at(lastX, y, lastZ).full) &&
        (z === lastZ || this.at(lastX, lastY, z).full)
      if (sealed) return false
      lastX = x
      lastY = y
      lastZ = z
      if (x === endX && y === endY && z === endZ) return true
      const kind = this.at(x, y, z)
      if (kind.full || (kind.door?.shut && kind.top === 1)) return false
    }
    return true
  }

  /** Whether a pane, a slab or another partial block is in the way of a hand, the cell that it reaches for aside. @param {Point} a @param {Point} b */
  screened(a, b) {
    const [endX, endY, endZ] = [Math.floor(b.x), Math.floor(b.y), Math.floor(b.z)]
    for (let x = Math.floor(Math.min(a.x, b.x)); x <= Math.max(a.x, b.x); x++) {
      for (let z = Math.floor(Math.min(a.z, b.z)); z <= Math.max(a.z, b.z); z++) {
        for (let y = Math.floor(Math.min(a.y, b.y)); y <= Math.max(a.y, b.y); y++) {
          const { open, full, boxes, hinge, name } = this.at(x, y, z)
          // Snow is swept off with the block under it.
          if (full || (open && !hinge) || name === 'snow' || (x === endX && y === endY && z === endZ)) continue
          if (boxes.some((box) => cuts(box, [a.x - x, a.y - y, a.z - z], [b.x - x, b.y - y, b.z - z]))) return true
        }
      }
    }
    return false
  }
}

/** @param {number[][][]} boxes each a low and a high corner @param {number} x @param {number} y @param {number} z */
const inBoxes = (boxes, x, y, z) =>
  boxes.some(([low, high]) => x >= low[0] && x <= high[0] && z >= low[2] && z <= high[2] && y >= low[1] && y <= high[1])

module.exports = { SIDES, Terrain, inBoxes }
