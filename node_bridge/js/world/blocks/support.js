const { FACES, beside, opposite } = require('../space')

/** @import { BlockStates } from '../data/block-states' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

const SOIL = /^(grass_block|(coarse_|rooted_)?dirt|podzol|mycelium|farmland|(pale_)?moss_block|mud)$/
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
  const axis = [1, 2, 0][FACES.indexOf(face) >> 1]
  const high = FACES.indexOf(face) % 2 === 1
  return states.shapes[state].some(
    (box) =>
      (high ? box[axis + 3] >= 1 : box[axis] <= 0) &&
      [0, 1, 2].every((other) => other === axis || (box[other] <= margin && box[other + 3] >= 1 - margin)),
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

/** Whether a block has the floor, wall or light that it needs. @param {World} world @param {Pos} pos @param {number} state */
function isSupported({ level, states }, pos, state) {
  const name = states.name(state)
  if (name.endsWith('wall_torch') || name === 'ladder') {
    const facing = states.get(state, 'facing')
    return isSturdy(states, level.get(beside(pos, opposite(facing))), facing)
  }
  const below = level.get(beside(pos, 'down'))
  if (states.get(state, 'half') === 'upper') return states.name(below) === name
  if (name.endsWith('torch')) return isSturdy(states, below, 'up', 7 / 16)
  if (name.endsWith('_door') || name === 'snow' || name === 'fire') return isSturdy(states, below, 'up')
  if (name.endsWith('_carpet')) return below !== 0
  if (CROPS.test(name)) return states.name(below) === 'farmland' && level.brightness(pos, 0) >= CROP_LIGHT
  return !PLANTS.test(name) || SOIL.test(states.name(below))
}

module.exports = { isSturdy, isSupported, otherHalfSide }
