const { grown, overlap } = require('../space')

/** @import { Box, Pos } from '../space' */
/** @import { World } from '../world' */

/** @typedef {{ box: Box, sneaking?: boolean, walksOnSnow?: boolean }} Walker */

const EPSILON = 1e-7
const CUBE = [[0, 0, 0, 1, 1, 1]]
const SCAFFOLD_BASE = [[0, 0, 0, 1, 0.125, 1]]

/**
 * Scaffolding and powder snow bear only a body that is above them and not sneaking.
 * @param {World['states']} states @param {number} state @param {number} y @param {Walker} walker @returns {Box[]}
 */
function yieldingShapes(states, state, y, { box, sneaking, walksOnSnow }) {
  const borne = box[1] > y + 1 - 1e-5 && !sneaking
  if (states.name(state) === 'powder_snow') return borne && walksOnSnow ? CUBE : []
  if (borne) return states.shapes[state]
  const hangs = states.get(state, 'bottom') === 'true' && states.get(state, 'distance') !== '0'
  return hangs && box[1] > y - 1e-5 ? SCAFFOLD_BASE : []
}

/** @param {World} world @param {Box} box @param {Walker} [walker] @returns {Box[]} The collision boxes of blocks that overlap it. */
function obstaclesIn({ level, states }, box, walker = { box }) {
  const found = []
  for (let x = Math.floor(box[0]); x < box[3]; x++) {
    for (let z = Math.floor(box[2]); z < box[5]; z++) {
      // Fences and walls reach half a block into the cell above them.
      for (let y = Math.floor(box[1] - 0.5); y < box[4]; y++) {
        const state = level.stateAt(x, y, z)
        const shapes = states.yielding[state] ? yieldingShapes(states, state, y, walker) : states.shapes[state]
        for (let i = 0; i < shapes.length; i++) {
          const shape = shapes[i]
          if (shape[4] + y <= box[1]) continue
          const obstacle = [shape[0] + x, shape[1] + y, shape[2] + z, shape[3] + x, shape[4] + y, shape[5] + z]
          if (overlap(obstacle, box)) found.push(obstacle)
        }
      }
    }
  }
  return found
}

/** @param {World} world @param {Box} box */
const isClear = (world, box) => obstaclesIn(world, grown(box, -EPSILON)).length === 0

/**
 * Slides a box along one axis until it meets an obstacle. One that it is already inside does not stop it.
 * @param {Box} box Moved in place. @param {Box[]} obstacles @param {number} axis @param {number} wanted
 * @returns {number} How far it went.
 */
function slide(box, obstacles, axis, wanted) {
  if (wanted === 0) return 0
  const a = (axis + 1) % 3
  const b = (axis + 2) % 3
  let allowed = wanted
  for (const other of obstacles) {
    if (other[a] >= box[a + 3] - EPSILON || other[a + 3] <= box[a] + EPSILON) continue
    if (other[b] >= box[b + 3] - EPSILON || other[b + 3] <= box[b] + EPSILON) continue
    if (wanted > 0 && other[axis] >= box[axis + 3] - EPSILON) allowed = Math.min(allowed, other[axis] - box[axis + 3])
    if (wanted < 0 && other[axis + 3] <= box[axis] + EPSILON) allowed = Math.max(allowed, other[axis + 3] - box[axis])
  }
  box[axis] += allowed
  box[axis + 3] += allowed
  return allowed
}

/** Vertically first, then along the longer horizontal axis. @param {Box} box Moved in place. @param {Box[]} obstacles @param {Pos} wanted @returns {Pos} */
function slideAll(box, obstacles, wanted) {
  const y = slide(box, obstacles, 1, wanted.y)
  if (Math.abs(wanted.x) < Math.abs(wanted.z)) {
    const z = slide(box, obstacles, 2, wanted.z)
    return { x: slide(box, obstacles, 0, wanted.x), y, z }
  }
  const x = slide(box, obstacles, 0, wanted.x)
  return { x, y, z: slide(box, obstacles, 2, wanted.z) }
}

/**
 * How far a body gets when it tries to move among the blocks.
 * @param {World} world
 * @param {Walker & { onGround: boolean }} body
 * @param {Pos} wanted
 * @param {number} step The highest ledge that it walks straight onto.
 * @returns {Pos}
 */
function sweep(world, body, wanted, step) {
  const { box, onGround } = body
  const { x, y, z } = wanted
  const swept = [
    box[0] + Math.min(x, 0),
    box[1] + Math.min(y, 0),
    box[2] + Math.min(z, 0),
    box[3] + Math.max(x, 0),
    box[4] + Math.max(y, step),
    box[5] + Math.max(z, 0),
  ]
  const obstacles = obstaclesIn(world, swept, body)
  if (obstacles.length === 0) return wanted
  const plain = slideAll([...box], obstacles, wanted)
  const grounded = onGround || (y < 0 && plain.y !== y)
  if (step === 0 || !grounded || (plain.x === x && plain.z === z)) return plain

  const ledges = obstacles.map((other) => other[4] - box[1]).filter((rise) => rise > 0 && rise <= step)
  for (const rise of ledges.sort((a, b) => a - b)) {
    const stepped = slideAll([...box], obstacles, { x, y: rise, z })
    if (stepped.x ** 2 + stepped.z ** 2 > plain.x ** 2 + plain.z ** 2) return stepped
  }
  return plain
}

/** The block that bears a body: the one under its middle or, at an edge, under a corner. @param {{ world: World, x: number, y: number, z: number, box: Box }} body */
function floorUnder({ world: { level, states }, x, y, z, box }) {
  const height = Math.floor(y - 0.2)
  const middle = level.stateAt(Math.floor(x), height, Math.floor(z))
  if (states.shapes[middle].length > 0) return middle
  for (let cornerX = Math.floor(box[0]); cornerX < box[3]; cornerX++) {
    for (let cornerZ = Math.floor(box[2]); cornerZ < box[5]; cornerZ++) {
      const state = level.stateAt(cornerX, height, cornerZ)
      if (states.shapes[state].length > 0) return state
    }
  }
  return middle
}

module.exports = { floorUnder, isClear, obstaclesIn, sweep }
