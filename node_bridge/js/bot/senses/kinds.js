// What each block state means to a bot, worked out once for all the bots of a shard.
const { Vec3 } = require('vec3')
const { PORTALS } = require('./dimension')
const { ANKLE, anyShift, edgeOf, isNarrow, topOver, treadOf } = require('./shapes')

/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {import('./shapes').Box[]} boxes what a body inside the cell collides with
 * @property {number} top height of the collision shape; 0 without one
 * @property {number} tread the height at which it bears somebody in the cell above; 0 if it does not
 * @property {number} thin the height of a carpet, a lily pad or the like, which bears somebody in its own cell
 * @property {{dx: number, dz: number} | null} edge the side on which it stands as an upright plate
 * @property {boolean} open a body can be in it
 * @property {boolean} full a whole cube to build on, to see or to pass; feet sink an eighth into some, such as mud
 * @property {boolean} water
 * @property {boolean} ladder anything that is climbed
 * @property {boolean} scaffolding
 * @property {boolean} web
 * @property {boolean} sinks powder snow, which looks like ground
 * @property {boolean} sticky nobody jumps from it
 * @property {boolean} awkward slow or narrow underfoot
 * @property {boolean} trigger a step into it may set something off
 * @property {boolean} harmful never to be touched by accident, as are portals
 * @property {boolean} loose flows or falls into a hole dug beside or beneath it
 * @property {boolean} roof ground or masonry, as opposed to a tree
 * @property {boolean} smothers a head that is in it
 * @property {{axis: 'x' | 'z', shut: boolean} | null} door a door or gate, and which way it is passed
 * @property {{shut: boolean, byHand: boolean, swung: number} | null} hinge of a door, gate or trapdoor, with its other state
 * @property {any} block
 * @property {Glimpse | null} glimpse
 */

// What a shape does not tell. The game has these in its code, or in tags that not every server sends.
const HARMFUL = /^(lava(_cauldron)?|(soul_)?(camp)?fire|cactus|magma_block|sweet_berry_bush|wither_rose)$/
const CLIMBABLE = /^(ladder|vine|scaffolding|(weeping|twisting|cave)_vines(_plant)?)$/
const HINGED = /_(door|trapdoor|fence_gate)$/
const SHIFTED = /^(bamboo|pointed_dripstone)$/
/** They tip over, break, or impale. */
const NO_FOOTING = /^(big_dripleaf|turtle_egg|bamboo|pointed_dripstone)$/
const SLOW = /^(soul_sand|honey_block|slime_block)$/
const TRIGGER = /^tripwire$|_pressure_plate$/
const LOOSE = /^(lava|(red_|suspicious_)?sand|(suspicious_)?gravel|\w+_concrete_powder|\w*anvil)$/
const WATER = /^(water|bubble_column|kelp(_plant)?|(tall_)?seagrass)$/

/** @type {Kind} */
const UNLOADED = {
  name: 'unloaded',
  boxes: [[0, 0, 0, 1, 1, 1]],
  top: 2,
  tread: 0,
  thin: 0,
  edge: null,
  open: false,
  full: true,
  water: false,
  ladder: false,
  scaffolding: false,
  web: false,
  sinks: false,
  sticky: false,
  awkward: false,
  trigger: false,
  harmful: true,
  loose: false,
  roof: true,
  smothers: true,
  door: null,
  hinge: null,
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

/** The state of the same block with `open` the other way. @param {any} block @param {any[]} states @param {boolean} shut */
function swungState({ stateId }, states, shut) {
  const later = states.slice(states.findIndex(({ name }) => name === 'open') + 1)
  const stride = later.reduce((product, { num_values }) => product * num_values, 1)
  return stateId + (shut ? -stride : stride)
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
    this.registry = registry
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
    const { name } = block
    const water = WATER.test(name) || block.isWaterlogged === true
    /** @type {import('./shapes').Box[]} */
    const shapes = SHIFTED.test(name) ? block.shapes.map(anyShift) : (block.shapes ?? [])
    block.shapes = shapes
    const top = topOver(shapes)
    const { facing, open, lit } = block.getProperties()
    const harmful = (HARMFUL.test(name) && String(lit) !== 'false') || PORTALS.has(name)
    const full = shapes.length === 1 && /^0,0,0,1,(1|0.875),1$/.test(shapes[0].join())
    const [ladder, scaffolding] = [CLIMBABLE.test(name), name === 'scaffolding']
    const [web, sinks] = [name === 'cobweb', name === 'powder_snow']
    const [hinged, shut] = [HINGED.test(name), String(open) !== 'true']
    const door = hinged && !name.endsWith('_trapdoor')
    const tread = NO_FOOTING.test(name) ? 0 : treadOf(shapes)
    const states = this.registry.blocks[block.type]?.states ?? []
    return {
      name,
      boxes: scaffolding ? [] : shapes,
      top,
      tread,
      thin: top <= ANKLE ? top : 0,
      edge: edgeOf(shapes),
      open: (top <= ANKLE || ladder) && !(harmful || door || web || sinks),
      full,
      water,
      ladder,
      scaffolding,
      web,
      sinks,
      sticky: name === 'honey_block',
      awkward: SLOW.test(name) || (tread > 0 && isNarrow(shapes)),
      trigger: TRIGGER.test(name),
      harmful,
      loose: water || LOOSE.test(name),
      roof: full && !/_(leaves|log)$/.test(name),
      smothers: full && !name.endsWith('_leaves'),
      door: door ? { axis: /east|west/.test(facing) ? 'x' : 'z', shut } : null,
      hinge: hinged ? { shut, byHand: !name.startsWith('iron_'), swung: swungState(block, states, shut) } : null,
      block,
      glimpse: new Glimpse(block, new Vec3(0, 0, 0)),
    }
  }
}

module.exports = { Glimpse, Kinds, UNLOADED }
