/** @typedef {{ x: number, y: number, z: number }} Pos */
/** @typedef {number[]} Box The low corner's x, y and z, then the high corner's. */

const MIN_Y = -64
const MAX_Y = 319

/** In the protocol's order, so that `FACES[i ^ 1]` is the opposite of `FACES[i]`. */
const FACES = ['down', 'up', 'north', 'south', 'west', 'east']

const SIDES = FACES.slice(2)

/** @type {Record<string, string>} */
const RIGHT_OF = { north: 'east', east: 'south', south: 'west', west: 'north' }

/** @type {Record<string, [number, number, number]>} */
const STEPS = {
  down: [0, -1, 0],
  up: [0, 1, 0],
  north: [0, 0, -1],
  south: [0, 0, 1],
  west: [-1, 0, 0],
  east: [1, 0, 0],
}

/** @param {string} face */
const opposite = (face) => FACES[FACES.indexOf(face) ^ 1]

/** @param {Pos} pos @param {string} face @returns {Pos} */
function beside({ x, y, z }, face) {
  const [dx, dy, dz] = STEPS[face]
  return { x: x + dx, y: y + dy, z: z + dz }
}

/** @param {number} yaw In degrees. @returns {string} The nearest compass direction. */
const facingOf = (yaw) => ['south', 'west', 'north', 'east'][Math.floor(yaw / 90 + 0.5) & 3]

/** @param {Pos} pos */
const keyOf = ({ x, y, z }) => `${x},${y},${z}`

/** @param {Pos} pos */
const listOf = ({ x, y, z }) => [x, y, z]

/** @param {Pos} a @param {Pos} b */
const samePos = (a, b) => a.x === b.x && a.y === b.y && a.z === b.z

/** @param {Pos} a @param {Pos} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z)

/** @param {Pos} pos @returns {Pos} */
const cellOf = ({ x, y, z }) => ({ x: Math.floor(x), y: Math.floor(y), z: Math.floor(z) })

/** @param {Box} box @param {Pos} by @returns {Box} */
const shifted = (box, { x, y, z }) => [box[0] + x, box[1] + y, box[2] + z, box[3] + x, box[4] + y, box[5] + z]

/** @param {Pos} pos @returns {Box} */
const cellBox = (pos) => shifted([0, 0, 0, 1, 1, 1], pos)

/** @param {Box} box @param {number} sideways @param {number} [upright] @returns {Box} */
function grown(box, sideways, upright = sideways) {
  return [
    box[0] - sideways,
    box[1] - upright,
    box[2] - sideways,
    box[3] + sideways,
    box[4] + upright,
    box[5] + sideways,
  ]
}

/** Boxes that only touch do not overlap. @param {Box} a @param {Box} b */
const overlap = (a, b) => a[0] < b[3] && a[3] > b[0] && a[1] < b[4] && a[4] > b[1] && a[2] < b[5] && a[5] > b[2]

/** @param {Pos} point @param {Box} box */
function distanceToBox({ x, y, z }, box) {
  return Math.hypot(
    Math.max(box[0] - x, 0, x - box[3]),
    Math.max(box[1] - y, 0, y - box[4]),
    Math.max(box[2] - z, 0, z - box[5]),
  )
}

module.exports = {
  FACES,
  MAX_Y,
  MIN_Y,
  RIGHT_OF,
  SIDES,
  STEPS,
  beside,
  cellBox,
  cellOf,
  distance,
  distanceToBox,
  facingOf,
  grown,
  keyOf,
  listOf,
  opposite,
  overlap,
  samePos,
  shifted,
}
