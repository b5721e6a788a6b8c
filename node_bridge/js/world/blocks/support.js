const { FACES, SIDES, beside, opposite } = require('../space')

/** @import { BlockStates } from '../data/block-states' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

const SOIL =
  /^(grass_block|(coarse_|rooted_)?dirt|podzol|mycelium|farmland|(pale_)?moss_block|mud|muddy_mangrove_roots)$/
const SAND = /^((red_|suspicious_)?sand)$/
const PLANTS = new RegExp(
  '^(?!potted_|bamboo_)(.*_sapling|.*_tulip|(short|tall)_grass|(large_)?fern|dandelion|poppy|blue_orchid|allium|' +
    'azure_bluet|oxeye_daisy|cornflower|lily_of_the_valley|sunflower|lilac|rose_bush|peony|sweet_berry_bush)$',
)
const CROPS = /^(wheat|carrots|potatoes|beetroots|(melon|pumpkin)_stem)$/
const CROP_LIGHT = 8

/**
 * @param {BlockStates} states @param {number} state @param {string} face
 * @param {number} [margin] How much of the face's rim may be missing.
 */
function isSturdy(states, state, face, margin = 0) {
  if (states.name(state).endsWith('_leaves')) return false
  // Feet sink into these, but their support shape is a whole cube.
  if (/^(mud|soul_sand)$/.test(states.name(state))) return true
  const axis = [1, 2, 0][FACES.indexOf(face) >> 1]
  const high = FACES.indexOf(face) % 2 === 1
  // A stair's whole faces are made of several boxes, which do not overlap.
  let covered = 0
  for (const box of states.shapes[state]) {
    if (high ? box[axis + 3] < 1 : box[axis] > 0) continue
    /** @param {number} other */
    const span = (other) => Math.max(0, Math.min(box[other + 3], 1 - margin) - Math.max(box[other], margin))
    covered += span((axis + 1) % 3) * span((axis + 2) % 3)
  }
  return covered >= (1 - 2 * margin) ** 2
}

/** @param {BlockStates} states @param {number} state @returns {string | null} The side on which a two-cell block has its other half. */
function otherHalfSide(states, state) {
  if (states.name(state).endsWith('_bed')) {
    const facing = states.get(state, 'facing')
    return states.get(state, 'part') === 'foot' ? facing : opposite(facing)
  }
  const half = states.get(state, 'half')
  if (half === 'lower') return 'up'
  return half === 'upper' ? 'down' : null
}

/** The side of a button, lever or plate that is fixed to a block. @param {BlockStates} states @param {number} state */
function mountingSide(states, state) {
  const face = states.get(state, 'face')
  return face === 'wall' ? opposite(states.get(state, 'facing')) : face === 'ceiling' ? 'up' : 'down'
}

/** @param {World} world @param {Pos} pos @param {string} below */
const isOnSeaFloor = ({ level, states }, pos, below) =>
  below !== 'magma_block' && isSturdy(states, level.get(beside(pos, 'down')), 'up')

/** @param {World} world @param {Pos} pos @param {string} below */
const holdsKelp = (world, pos, below) => below.startsWith('kelp') || isOnSeaFloor(world, pos, below)

/** What plants that are choosy about their place need. @type {Record<string, ((world: World, pos: Pos, below: string, state: number) => boolean) | undefined>} */
const HABITATS = {
  dead_bush: (_world, _pos, below) => SAND.test(below) || SOIL.test(below) || below.endsWith('terracotta'),
  lily_pad: (_world, _pos, below) => below === 'water' || below === 'ice',
  cactus: ({ level, states }, pos, below) =>
    (below === 'cactus' || SAND.test(below)) && !SIDES.some((side) => states.isCube(level.get(beside(pos, side)))),
  kelp: holdsKelp,
  kelp_plant: holdsKelp,
  seagrass: isOnSeaFloor,
  bubble_column: (_world, _pos, below) => /^(bubble_column|magma_block|soul_sand)$/.test(below),
  pointed_dripstone({ level, states }, pos, _below, state) {
    const way = states.get(state, 'vertical_direction')
    const root = level.get(beside(pos, opposite(way)))
    return states.get(root, 'vertical_direction') === way || isSturdy(states, root, way)
  },
  sugar_cane({ level }, pos, below) {
    const banks = SIDES.map((side) => beside(beside(pos, 'down'), side))
    const watered = banks.some(({ x, y, z }) => level.fluidAt(x, y, z)?.kind === 'water')
    return below === 'sugar_cane' || ((SAND.test(below) || SOIL.test(below)) && watered)
  },
  vine({ level, states }, pos, _below, state) {
    const above = level.get(beside(pos, 'up'))
    return [...SIDES, 'up'].some((side) => {
      const hangs = states.name(above) === 'vine' && states.get(above, side) === 'true'
      return states.get(state, side) === 'true' && (hangs || states.isCube(level.get(beside(pos, side))))
    })
  },
  snow: ({ level, states }, pos, below) =>
    /_leaves$|^(mud|soul_sand|honey_block)$/.test(below) ||
    (!/^(packed_)?ice$/.test(below) && (below === 'snow' || isSturdy(states, level.get(beside(pos, 'down')), 'up'))),
}

/** Whether a block has the floor, wall or light that it needs. @param {World} world @param {Pos} pos @param {number} state */
function isSupported(world, pos, state) {
  const { level, states } = world
  const name = states.name(state)
  if (name.endsWith('wall_torch') || name === 'ladder') {
    const facing = states.get(state, 'facing')
    return isSturdy(states, level.get(beside(pos, opposite(facing))), facing)
  }
  if (name === 'lever' || name.endsWith('_button')) {
    const side = mountingSide(states, state)
    return isSturdy(states, level.get(beside(pos, side)), opposite(side))
  }
  const below = level.get(beside(pos, 'down'))
  if (HABITATS[name]) return HABITATS[name](world, pos, states.name(below), state)
  if (states.get(state, 'half') === 'upper') return states.name(below) === name
  if (name.endsWith('torch') || name.endsWith('_pressure_plate')) return isSturdy(states, below, 'up', 7 / 16)
  if (name.endsWith('_door') || name === 'fire') return isSturdy(states, below, 'up')
  if (name.endsWith('_carpet')) return below !== 0
  if (CROPS.test(name)) return states.name(below) === 'farmland' && level.brightness(pos, 0) >= CROP_LIGHT
  return !PLANTS.test(name) || SOIL.test(states.name(below))
}

module.exports = { isSturdy, isSupported, mountingSide, otherHalfSide }
