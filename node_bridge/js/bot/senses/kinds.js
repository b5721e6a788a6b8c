// What each block state means to a bot, worked out once for all the bots of a shard.
const { Vec3 } = require('vec3')

/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {number} top height of the collision shape; 0 without one
 * @property {boolean} open a body can be in it
 * @property {boolean} full a whole cube
 * @property {boolean} water
 * @property {boolean} ladder
 * @property {boolean} harmful
 * @property {boolean} loose flows or falls into a hole dug beside or beneath it
 * @property {boolean} roof ground or masonry, as opposed to a tree
 * @property {{axis: 'x' | 'z', shut: boolean} | null} door one that opens by hand, and which way it is passed
 * @property {any} block
 * @property {Glimpse | null} glimpse
 */

const HARMFUL = /^(lava|(soul_)?(camp)?fire|cactus|magma_block|sweet_berry_bush|wither_rose|cobweb|powder_snow)$/
const DOOR = /^(?!iron_).*_(door|fence_gate)$/
const LOOSE = /^(water|lava|(red_|suspicious_)?sand|(suspicious_)?gravel|\w+_concrete_powder|\w*anvil)$/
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
  ladder: false,
  harmful: true,
  loose: false,
  roof: true,
  door: null,
  block: null,
  glimpse: null,
}

/** What physics reads of a block. */
class Glimpse {
  /** @param {any} block @param {Vec3} position */
  constructor(block, position) {
    this.block = block
    this.position = position
    this.type = block.type
    this.shapes = block.shapes
    this.metadata = block.metadata
    this.isWaterlogged = block.isWaterlogged
    this.boundingBox = block.boundingBox
  }

  get _properties() {
    return this.block._properties
  }

  getProperties() {
    return this.block.getProperties()
  }
}

/** @type {Map<string | undefined, Kinds>} */
const byVersion = new Map()

class Kinds {
  /** @param {import('mineflayer').Bot['registry']} registry */
  static in(registry) {
    const version = registry.version.minecraftVersion
    if (!byVersion.has(version)) byVersion.set(version, new Kinds(registry))
    return /** @type {Kinds} */ (byVersion.get(version))
  }

  /** @param {import('mineflayer').Bot['registry']} registry */
  constructor(registry) {
    this.Block = /** @type {any} */ (require('prismarine-block'))(registry)
    /** @type {Kind[]} */
    this.known = Array(registry.blocksArray.length * 32)
  }

  /** @param {number} stateId @returns {Kind} */
  of(stateId) {
    this.known[stateId] ??= this.#classify(stateId)
    return this.known[stateId]
  }

  /** @param {number} stateId @returns {Kind} */
  #classify(stateId) {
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
      open: (top <= ANKLE || name === 'ladder') && !harmful && !DOOR.test(name),
      full,
      water: WATER.test(name),
      ladder: name === 'ladder',
      harmful,
      loose: LOOSE.test(name),
      roof: full && !/_(leaves|log)$/.test(name),
      door: DOOR.test(name) ? { axis: /east|west/.test(facing) ? 'x' : 'z', shut: String(open) !== 'true' } : null,
      block,
      glimpse: new Glimpse(block, new Vec3(0, 0, 0)),
    }
  }
}

module.exports = { Glimpse, Kinds, UNLOADED }
