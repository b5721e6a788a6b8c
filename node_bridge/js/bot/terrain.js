// Blocks by state id, straight from the chunks that the server sent. Building a prismarine-block object for each
// look is most of what searching and physics would otherwise cost.

/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {number} top height of the collision shape; 0 without one
 * @property {boolean} open a body can be in it
 * @property {boolean} full a whole cube
 * @property {boolean} water
 * @property {boolean} harmful
 * @property {boolean} loose flows or falls into a hole dug beside or beneath it
 * @property {boolean} roof ground or masonry, as opposed to a tree
 * @property {{axis: 'x' | 'z', shut: boolean} | null} door one that opens by hand, and which way it is passed
 * @property {any} block
 */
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

const HARMFUL = /^(lava|(soul_)?(camp)?fire|cactus|magma_block|sweet_berry_bush|wither_rose|cobweb|powder_snow)$/
const DOOR = /^(?!iron_).*_(door|fence_gate)$/
const LOOSE = /^(water|lava|sand|red_sand|gravel)$/
const WATER = /^(water|bubble_column|kelp(_plant)?|(tall_)?seagrass)$/
/** Carpets and thin snow are walked through, not climbed. */
const ANKLE = 0.2

/** @type {Kind} */
const UNLOADED = {
  name: 'unloaded',
  top: 2,
  open: false,
  full: true,
  water: false,
  harmful: true,
  loose: false,
  roof: true,
  door: null,
  block: null,
}
/** @type {Map<string, Kind[]>} */
const kindsByVersion = new Map()

class Terrain {
  /** @param {import('mineflayer').Bot} bot */
  constructor(bot) {
    this.bot = bot
    /** @type {Map<number, any>} */
    this.columns = new Map()
    /** @type {Kind[]} */
    this.kinds = []
    this.lastKey = -1
    this.lastColumn = undefined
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
    this.kinds[stateId] ??= this.classify(stateId)
    return this.kinds[stateId]
  }

  /** @param {number} stateId @returns {Kind} */
  classify(stateId) {
    const block = this.Block.fromStateId(stateId, 0)
    /** @type {number[][]} */
    const shapes = block.shapes ?? []
    const top = Math.max(0, ...shapes.map((shape) => shape[4]))
    const { name } = block
    const { facing, open } = block.getProperties()
    const harmful = HARMFUL.test(name)
    const full = shapes.length === 1 && shapes[0].join() === '0,0,0,1,1,1'
    return {
      name,
      top,
      open: top <= ANKLE && !harmful && !DOOR.test(name),
      full,
      water: WATER.test(name),
      harmful,
      loose: LOOSE.test(name),
      roof: full && !/_(leaves|log)$/.test(name),
      door: DOOR.test(name) ? { axis: /east|west/.test(facing) ? 'x' : 'z', shut: String(open) !== 'true' } : null,
      block,
    }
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
    return column.sections[height >> 4]?.data.get(((height & 15) << 8) | ((z & 15) << 4) | (x & 15)) ?? 0
  }

  /** @param {number} x @param {number} y @param {number} z */
  at(x, y, z) {
    const stateId = this.stateAt(x, y, z)
    return stateId < 0 ? UNLOADED : this.kind(stateId)
  }

  /** How many blocks of ground or roof lie over a cell. @param {number} x @param {number} y @param {number} z */
  cover(x, y, z) {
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

  /** Physics asks for about sixty blocks a tick and reads only what their state decides. */
  speedUpPhysics() {
    const { bot } = this
    if (!kindsByVersion.has(bot.version)) kindsByVersion.set(bot.version, Array(bot.registry.blocksArray.length * 32))
    this.kinds = /** @type {Kind[]} */ (kindsByVersion.get(bot.version))
    this.Block = /** @type {any} */ (require('prismarine-block'))(bot.registry)
    const detailed = bot.blockAt
    bot.blockAt = (point, extraInfos = true) => {
      if (extraInfos) return detailed(point, true)
      const position = point.floored()
      const { block } = this.at(position.x, position.y, position.z)
      if (!block) return null
      const { type, shapes, metadata, isWaterlogged, boundingBox, _properties } = block
      const getProperties = () => block.getProperties()
      return /** @type {any} */ ({
        position,
        type,
        shapes,
        metadata,
        isWaterlogged,
        boundingBox,
        _properties,
        getProperties,
      })
    }
  }
}

/** @param {number[][][]} boxes each a low and a high corner @param {number} x @param {number} y @param {number} z */
const inBoxes = (boxes, x, y, z) =>
  boxes.some(([low, high]) => x >= low[0] && x <= high[0] && z >= low[2] && z <= high[2] && y >= low[1] && y <= high[1])

module.exports = { SIDES, Terrain, inBoxes }
