const { FACES, beside, opposite } = require('../space')
const { dropLoot } = require('./loot')

/** @import { BlockStates } from '../data/block-states' */
/** @import { Pos } from '../space' */
/** @import { World } from '../world' */

const SOIL = /^(grass_block|(coarse_|rooted_)?dirt|podzol|mycelium|farmland|(pale_)?moss_block|mud)$/
const PLANTS = new RegExp(
  '^(?!potted_|bamboo_)(.*_sapling|.*_tulip|(short|tall)_grass|(large_)?fern|dandelion|poppy|blue_orchid|allium|' +
    'azure_bluet|oxeye_daisy|cornflower|lily_of_the_valley|sunflower|lilac|rose_bush|peony|sweet_berry_bush)$',
)
const CROPS = /^(wheat|carrots|potatoes|beetroots|(melon|pumpkin)_stem)$/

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

/** Whether a block has the floor or wall that it needs. @param {World} world @param {Pos} pos @param {number} state */
function isSupported({ level, states }, pos, state) {
  const name = states.name(state)
  if (name.endsWith('wall_torch') || name === 'ladder') {
    const facing = states.get(state, 'facing')
    return isSturdy(states, level.get(beside(pos, opposite(facing))), facing)
  }
  const below = level.get(beside(pos, 'down'))
  if (states.get(state, 'half') === 'upper') return states.name(below) === name
  if (name.endsWith('torch')) return isSturdy(states, below, 'up', 7 / 16)
  if (name.endsWith('_door') || name === 'snow') return isSturdy(states, below, 'up')
  if (name.endsWith('_carpet')) return below !== 0
  if (CROPS.test(name)) return states.name(below) === 'farmland'
  return !PLANTS.test(name) || SOIL.test(states.name(below))
}

/** Pops off whatever relied on the block that was in a cell. @param {World} world @param {Pos} changed */
function updateNeighbours(world, changed) {
  const { level, states } = world
  for (const face of FACES) {
    const pos = beside(changed, face)
    const state = level.get(pos)
    if (state === 0 || states.isCube(state)) continue
    // A half notices only changes on its partner's side, which lets commands set the halves one by one.
    const there = level.get(changed)
    const parted =
      otherHalfSide(states, state) === opposite(face) &&
      (states.kindOf[there] !== states.kindOf[state] || otherHalfSide(states, there) !== face)
    if (!parted && isSupported(world, pos, state)) continue
    dropLoot(world, pos, state, null)
    level.set(pos, 0)
  }
}

module.exports = { isSupported, otherHalfSide, updateNeighbours }
