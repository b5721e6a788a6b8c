const { FACES, SIDES, beside, opposite } = require('../space')

/** @import { BlockStates } from '../data/block-states' */
/** @import { Box, Pos } from '../space' */
/** @import { World } from '../world' */

const SOIL =
  /^(grass_block|(coarse_|rooted_)?dirt|podzol|mycelium|farmland|(pale_)?moss_block|mud|muddy_mangrove_roots)$/
const SAND = /^((red_|suspicious_)?sand)$/
const PLANTS = new RegExp(
  '^(?!potted_|bamboo_)(.*_sapling|.*_tulip|(short|tall)_grass|(large_)?fern|dandelion|poppy|blue_orchid|allium|' +
    'azure_bluet|oxeye_daisy|cornflower|lily_of_the_valley|sunflower|lilac|rose_bush|peony|sweet_berry_bush)$',
)
const CROPS = /^(wheat|carrots|potatoes|beetroots|(attached_)?(melon|pumpkin)_stem)$/
const CROP_LIGHT = 8
const ON_A_WALL = /wall_(torch|sign|banner|fan)$|^(ladder|tripwire_hook)$/
/** The part of a face that a torch or a lantern stands on. */
const POST = [7 / 16, 7 / 16, 7 / 16, 9 / 16, 9 / 16, 9 / 16]
const WHOLE = [0, 0, 0, 1, 1, 1]

/** Whether a block's collision boxes cover the `part` of a face. @param {BlockStates} states @param {number} state @param {string} face @param {Box} part */
function covers(states, state, face, part) {
  const axis = [1, 2, 0][FACES.indexOf(face) >> 1]
  const high = FACES.indexOf(face) % 2 === 1
  /** @param {Box} box */
  const area = (box) =>
    [(axis + 1) % 3, (axis + 2) % 3]
      .map((other) => Math.max(0, Math.min(box[other + 3], part[other + 3]) - Math.max(box[other], part[other])))
      .reduce((a, b) => a * b)
  // A stair's whole faces are made of several boxes, which do not overlap.
  let covered = 0
  for (const box of states.shapes[state]) if (high ? box[axis + 3] >= 1 : box[axis] <= 0) covered += area(box)
  return covered >= area(part)
}

/** Whether that `part` of a face bears what is fixed to it. @param {BlockStates} states @param {number} state @param {string} face */
function isSturdy(states, state, face, part = WHOLE) {
  if (states.name(state).endsWith('_leaves')) return false
  // Feet sink into these, but their support shape is a whole cube.
  const deepSnow = states.name(state) === 'snow' && states.get(state, 'layers') === '8'
  return deepSnow || /^(mud|soul_sand)$/.test(states.name(state)) || covers(states, state, face, part)
}

/** Signs and banners hold on anything that the game calls solid, one another too. @param {BlockStates} states @param {number} state */
function isSolid(states, state) {
  const name = states.name(state)
  const slight = /^(snow|ladder|flower_pot|potted_.*|.*_carpet|.*candle|sea_pickle|end_rod|repeater|comparator)$/
  return (
    /_(sign|banner|pressure_plate|fence_gate)$/.test(name) || (states.shapes[state].length > 0 && !slight.test(name))
  )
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

/** The side by which a block is fixed to another. @param {BlockStates} states @param {number} state */
function mountingSide(states, state) {
  const [name, facing] = [states.name(state), states.get(state, 'facing')]
  const face = states.get(state, 'face') || states.get(state, 'attachment')
  if (face === 'wall' || ON_A_WALL.test(name)) return opposite(facing)
  if (face.endsWith('_wall')) return facing
  const hangs = face === 'ceiling' || states.get(state, 'hanging') === 'true' || name.endsWith('_hanging_sign')
  return hangs ? 'up' : 'down'
}

/**
 * What each kind asks of the block that it is fixed to, whose `face` it is on.
 * @type {[RegExp, (states: BlockStates, holder: number, face: string) => boolean][]}
 */
const FIXTURES = [
  [/wall_hanging_sign$/, () => true],
  [/wall_(torch|fan)$|_button$|^(ladder|lever|tripwire_hook)$/, isSturdy],
  [/^bell$/, (states, holder, face) => isSturdy(states, holder, face, face === 'down' ? POST : WHOLE)],
  [
    /torch$|candle$|_pressure_plate$|_hanging_sign$|^(?!sea_|jack_o_).*lantern$/,
    (states, holder, face) => isSturdy(states, holder, face, POST),
  ],
  [/_(sign|banner)$|^cake$/, isSolid],
  [/^sea_pickle$/, (states, holder) => states.shapes[holder].some((box) => box[4] >= 1)],
]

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
    (!/^(packed_)?ice$/.test(below) && isSturdy(states, level.get(beside(pos, 'down')), 'up')),
}

/** Whether a block has the floor, wall or light that it needs. @param {World} world @param {Pos} pos @param {number} state */
function isSupported(world, pos, state) {
  const { level, states } = world
  const name = states.name(state)
  const fixture = FIXTURES.find(([names]) => names.test(name))
  if (fixture) {
    const side = mountingSide(states, state)
    return fixture[1](states, level.get(beside(pos, side)), opposite(side))
  }
  const below = level.get(beside(pos, 'down'))
  if (HABITATS[name]) return HABITATS[name](world, pos, states.name(below), state)
  if (states.get(state, 'half') === 'upper') return states.name(below) === name
  if (name.endsWith('_door') || name === 'fire') return isSturdy(states, below, 'up')
  if (name.endsWith('_carpet')) return below !== 0
  if (CROPS.test(name)) return states.name(below) === 'farmland' && level.brightness(pos, 0) >= CROP_LIGHT
  return !PLANTS.test(name) || SOIL.test(states.name(below))
}

module.exports = { POST, SOIL, covers, isSolid, isSturdy, isSupported, mountingSide, otherHalfSide }
